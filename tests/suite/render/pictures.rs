//! `--grid`

use std::io::Cursor;

use super::{assert_holds, rendered};
use crate::support::Folder;

/// Its width, and each pixel's place in the palette or else its three colours.
fn png(notebook: &str) -> (usize, Vec<u8>) {
    let folder = Folder::with("a.puz", notebook);
    folder.puz(&["render", "a.puz", "--grid", "g", "-o", "g.png"]).exits(0);
    let mut reader = png::Decoder::new(Cursor::new(folder.bytes("g.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

#[test]
fn a_fractal_has_a_pixel_for_each_cell() {
    let (width, pixels) =
        png("mod 2\nsize 2048x2048 torus\nlet g = effect(cell(1025, 1025), 512)\n");
    let lit: Vec<_> = (0..pixels.len())
        .filter(|&place| pixels[place] == 1)
        .map(|place| (place / width, place % width))
        .collect();
    assert_eq!((width, pixels.len()), (2048, 2048 * 2048));
    assert_eq!(lit, [(512, 1024), (1024, 512), (1024, 1024), (1024, 1536), (1536, 1024)]);
}

#[test]
fn only_zero_is_white_under_any_modulus() {
    let (width, pixels) = png("mod 4294967295\nlet g = [0 1 4294967294]\n");
    assert_eq!([0, 1, 2].map(|col| pixels[32 * width + 64 * col + 32]), [0, 1, 249]);
}

#[test]
fn an_svg_shows_the_last_grid_of_that_name() {
    let svg = rendered("mod 3\nmatrix g = [1]\nboard g = [0 2 2]\n", "svg", &["--grid", "g"]);
    assert!(svg.starts_with("<svg xmlns="));
    assert_eq!(svg.matches("<circle").count(), 2);
    assert_holds(
        &rendered("mod 2\nlet g = identity(500)\n", "svg", &["--grid", "g"]),
        &["data:image/png"],
    );
}

#[test]
fn what_cannot_be_drawn_is_explained() {
    let notebook = "mod 2\nlet count = 1\nsecret let s = [1]\nlet wide = ones(1, 5000)\nassist check\nlet g = ones(2, 2)\n";
    let folder = Folder::with("a.puz", notebook);
    for (name, message) in [
        ("cout", "nothing is called `cout`; did you mean `count`?"),
        ("count", "`count` is a number, and only a grid can be drawn"),
        ("s", "`s` is secret; add --key to draw it"),
        ("wide", "`wide` is 1x5000, and a picture is at most 4096x4096"),
        ("g", "`g` is not worked out, since `assist` is not `full` there"),
    ] {
        let output = folder.puz(&["render", "a.puz", "--grid", name, "-o", "g.svg"]).exits(2);
        assert_eq!(output.stderr, format!("error: {message}\n"));
    }
}

#[test]
fn each_layout_is_drawn_as_what_it_is() {
    let cases = [
        ("size 3 hexagon", "<polygon", 19),
        ("size 2 cube", "<polygon", 24),
        ("size [1 _; 1 1]", "<polygon", 3),
        ("moves graph { a-b-c-d->a }", "<circle", 4),
        ("size 1x2\nsymbols \"&<\"", "&lt;</text>", 2),
    ];
    for (settings, shape, count) in cases {
        let svg =
            rendered(&format!("mod 2\n{settings}\nboard g = ones\n"), "svg", &["--grid", "g"]);
        assert_eq!(svg.matches(shape).count(), count, "{svg}");
    }
}

#[test]
fn a_hexagon_leaves_the_corners_of_its_png_white() {
    let (width, pixels) = png("mod 2\nsize 2 hexagon\nboard g = cells(4)\n");
    let colour = |x: usize, y: usize| &pixels[3 * (y * width + x)..][..3];
    assert_eq!(
        [colour(3, 3), colour(width / 2, pixels.len() / 6 / width)],
        [[255, 255, 255], [0, 0x72, 0xb2]]
    );
}
