//! Whether a program will run on Gradescope, which has Ubuntu 22.04 on x86-64.

use anyhow::{Context, Result, ensure};

/// ELF, with 64 bits and the low byte first.
const ELF_START: &[u8] = b"\x7fELF\x02\x01";
const X86_64: usize = 62;
/// The kind of segment that names the dynamic loader.
const INTERPRETER: usize = 3;
const UBUNTU_LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2\0";
/// Ubuntu 22.04 has glibc 2.35.
const UBUNTU_GLIBC: u32 = 35;

/// Fails with why it will not.
pub fn check_program(program: &[u8]) -> Result<()> {
    let loader = Some(program)
        .filter(|program| program.starts_with(ELF_START) && field(program, 18, 2) == Some(X86_64))
        .and_then(loader)
        .context("it is not a program for Linux on x86-64")?;
    if loader.is_empty() {
        return Ok(());
    }
    ensure!(loader == UBUNTU_LOADER, "it needs a dynamic loader that Ubuntu does not have");
    let versions = program.split(|&byte| byte == 0).filter_map(|name| {
        let version = str::from_utf8(name.strip_prefix(b"GLIBC_2.")?).ok()?;
        version.split('.').next()?.parse::<u32>().ok()
    });
    let needed = versions.max().unwrap_or(0);
    ensure!(
        needed <= UBUNTU_GLIBC,
        "it needs glibc 2.{needed}, and Ubuntu 22.04 has 2.{UBUNTU_GLIBC}"
    );
    Ok(())
}

/// Empty for a static program, and `None` for a damaged one.
fn loader(program: &[u8]) -> Option<&[u8]> {
    let segments = program.get(field(program, 32, 8)?..)?;
    let (entry_size, count) = (field(program, 54, 2)?, field(program, 56, 2)?);
    for index in 0..count {
        let segment = segments.get(index * entry_size..)?;
        if field(segment, 0, 4)? == INTERPRETER {
            return program.get(field(segment, 8, 8)?..)?.get(..field(segment, 32, 8)?);
        }
    }
    Some(&[])
}

fn field(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(offset..offset + length)?.iter().rev();
    digits.fold(0_u64, |number, &byte| number << 8 | u64::from(byte)).try_into().ok()
}
