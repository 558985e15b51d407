//! What the formatter writes, and what it leaves.

use crate::syntax::format;

#[test]
fn spacing_is_made_regular() {
    for (text, expected) in [
        ("\n\n  mod\t2\n\n\n\nsize 3 x 3  torus", "mod 2\n\nsize 3x3 torus\n"),
        ("show-a+b*-2 ^ 3,det ( M ),1 / 2,a/2", "show -a + b * -2^3, det(M), 1/2, a / 2\n"),
        ("check not(a<-1)and b", "check not (a < -1) and b\n"),
        ("show f(\n1,# one\n      g(\n2\n)\n)", "show f(\n  1,  # one\n  g(\n    2\n  )\n)\n"),
        ("moves m={a :1,( 1, 2 ) ;b:[1]}", "moves m = { a: 1, (1,2); b: [1] }\n"),
        ("moves graph{1 - 2  2-3}", "moves graph { 1-2 2-3 }\n"),
        ("solve b{press 1 ,5 ^ 2;[1  0]}", "solve b { press 1, 5^2; [1 0] }\n"),
        (
            "reduce M {\nR1<->R2\n\n\n>  so  \nR2=- R1+2R2 / 3\n\n   }",
            "reduce M {\n  R1 <-> R2\n\n  >  so  \n  R2 = -R1 + 2 R2/3\n}\n",
        ),
        ("find x {{ 1,3 }}\nfind y {}", "find x { {1, 3} }\nfind y { }\n"),
        (
            "mod   2    # a\nsize 3x3   # b\ngoal 1 # c ",
            "mod 2      # a\nsize 3x3   # b\ngoal 1  # c\n",
        ),
        ("\u{FEFF}mod  2\r\nshow [1\r\n0]", "\u{FEFF}mod 2\r\nshow [\r\n  1\r\n  0\r\n]\r\n"),
        (" \n", ""),
    ] {
        assert_eq!(format(text), expected);
    }
}

#[test]
fn grids_are_aligned_in_the_form_that_their_writer_chose() {
    for (grid, expected) in [
        ("[ 1  0;0 1; ]", "[1 0; 0 1]"),
        ("[1,0|1;0,1|1]", "[1, 0 | 1; 0, 1 | 1]"),
        ("[010;111]", "[010; 111]"),
        ("[ .#.;### ]", "[.#.; ###]"),
        ("[. #\n#  #]", "[\n  . #\n  # #\n]"),
        ("[[1,0],[0,1]]", "[[1, 0], [0, 1]]"),
        ("[[1. 0.]\n [0. 10.]]", "[\n  [1.  0.]\n  [0. 10.]\n]"),
        (
            "[1 -10|1; 1/2 0|1  # a\n# b\n100 2|33]",
            "[\n    1 -10 |  1\n  1/2   0 |  1          # a\n  # b\n  100   2 | 33\n]",
        ),
    ] {
        assert_eq!(format(&format!("show {grid}")), format!("show {expected}\n"));
    }
}

#[test]
fn text_results_and_mistakes_are_left_alone() {
    for text in [
        "explain {   a  b\n      #c\n }\n",
        "show 1\n  =>   [1  0] \n",
        "  slove   [1  0]      # a\n",
        "solve  b {press  1;  ??}\n",
        "solve  b {\npress  1\n",
        "solve b {\n\n}\n",
        "solve b { press [\n  1\n  0\n] }\n",
        "xyACROSS&DOWN\0  ",
    ] {
        assert_eq!(format(text), text);
    }
}
