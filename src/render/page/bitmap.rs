//! A drawing as a PNG, for grids with too many cells to draw one by one.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::raster::Raster;
use crate::render::drawing::{Drawing, EDGE, INK, LIT, PAPER, SECOND};

/// Cells of at least so many pixels get edges, and rings where they are 2 mod 3.
pub const DETAILED: usize = 12;
/// Past mod 3, entries are shades from paper to lit, of which there are at most so many.
const SHADES: u32 = 250;

/// The colour of each shade under a modulus, as `0xrrggbb`.
pub fn palette(modulus: u32) -> Vec<u32> {
    if modulus <= 3 {
        return [PAPER, LIT, SECOND][..modulus as usize].to_vec();
    }
    let last = modulus.min(SHADES) - 1;
    let blend = |shade: u32| {
        // The faintest entry is still plainly not 0.
        let (part, whole) = if shade == 0 { (0, 1) } else { (last + 4 * shade, 5 * last) };
        let channel = |shift: u32| {
            ((PAPER >> shift & 255) * (whole - part) + (LIT >> shift & 255) * part) / whole
        };
        channel(16) << 16 | channel(8) << 8 | channel(0)
    };
    (0..=last).map(blend).collect()
}

/// The place of an entry's colour in the palette.
pub fn shade(entry: u32, modulus: u32) -> u8 {
    let last = u64::from(modulus.min(SHADES) - 1);
    (u64::from(entry) * last).div_ceil(u64::from(modulus - 1)) as u8
}

impl Drawing<'_> {
    /// Each cell is `cell` pixels wide.
    pub fn png(&self, cell: usize) -> Vec<u8> {
        self.sized_png(cell).0
    }

    /// With its width and its height.
    fn sized_png(&self, cell: usize) -> (Vec<u8>, usize, usize) {
        if let Some(scene) = self.scene() {
            let Raster { pixels, width, height, .. } = Raster::of(self, &scene, cell);
            return (encoded(pixels.as_flattened(), width, height, None), width, height);
        }
        let ((rows, cols), modulus) = (self.window(), self.shades());
        let mut colours = palette(modulus);
        let (edge, ink) = (colours.len() as u8, colours.len() as u8 + 1);
        colours.extend([EDGE, INK]);
        let is_detailed = cell >= DETAILED;
        let [width, height] =
            [cols.len(), rows.len()].map(|cells| cells * cell + usize::from(is_detailed));
        let is_on_ring = |x: usize, y: usize| {
            let distance =
                (x as f64 - cell as f64 / 2.0).hypot(y as f64 - cell as f64 / 2.0) / cell as f64;
            (0.2..0.3).contains(&distance)
        };

        let mut pixels = vec![edge; width * height];
        for (row, band) in rows.zip(pixels.chunks_mut(width * cell)) {
            for (across, entry) in cols.clone().map(|col| self.shade(row, col)).enumerate() {
                let (fill, has_ring) =
                    (shade(entry, modulus), is_detailed && modulus == 3 && entry == 2);
                for y in usize::from(is_detailed)..cell {
                    for x in usize::from(is_detailed)..cell {
                        band[y * width + across * cell + x] =
                            if has_ring && is_on_ring(x, y) { ink } else { fill };
                    }
                }
            }
        }

        (encoded(&pixels, width, height, Some(&colours)), width, height)
    }

    /// An `<svg>` element around a PNG, with each cell `cell` pixels wide.
    pub fn bitmap_svg(&self, cell: usize) -> String {
        // A viewer may blur a picture that it enlarges, so it is stored at the size it is shown.
        let (png, width, height) = self.sized_png(cell.min(DETAILED - 1));
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' class='bitmap' width='{width}' height='{height}' viewBox='0 0 {width} {height}'>\
             <image width='{width}' height='{height}' href='data:image/png;base64,{}'/></svg>",
            STANDARD.encode(png)
        )
    }
}

/// Each pixel is its place in the palette, or without one its red, green and blue.
fn encoded(pixels: &[u8], width: usize, height: usize, palette: Option<&[u32]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(if palette.is_some() {
        png::ColorType::Indexed
    } else {
        png::ColorType::Rgb
    });
    if let Some(colours) = palette {
        let channels = colours.iter().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1));
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(channels.collect::<Vec<_>>());
    }
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels).and_then(|()| writer.finish()))
        .expect("the pixels fill the picture, and writing to memory succeeds");
    bytes
}
