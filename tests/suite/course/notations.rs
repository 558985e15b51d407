//! Right work keeps its mark however it is written, or a person is asked. Wrong work gains none.

use std::collections::HashMap;

use super::class::{grade, rows, run};
use crate::support::{Dice, Folder};

const STUDENTS: usize = 60;
const EXERCISES: usize = 9;

const MASTER: &str = r#"assignment "hw1"
seed "salt"
mod 2
size 3x3
exercise 1
board b = random_solvable(3)
solve b optimal
exercise 2
size 1x2
solve [1 0]
mod 5
matrix M = random_matrix(2, 3, 2, 3)
matrix A = random_matrix(2, 2, 2)
exercise 3
reduce M justify
exercise 4
find det(A)
exercise 5
find inverse(A)
exercise 6
find A * [1; 2]
exercise 7
find 2^25 + weight(M)
exercise 8
find pivots(M)
exercise 9
find matrix v where [1 2] * v == 0 and v != 0 { [1; 2] }
"#;

const SENTENCES: [&str; 5] = [
    "I think this is the best way",
    "This took me 3 tries!",
    "(checked with a friend)",
    "so we're done",
    "Note: see page 12",
];

type Rows = Vec<Vec<u32>>;

fn numbers(text: &str) -> Vec<u32> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

fn grid_in(work: &str) -> Rows {
    let rows = work[work.find('[').unwrap()..].split([';', '\n']).map(numbers);
    rows.filter(|row| !row.is_empty()).collect()
}

fn joined(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}

/// Writes a key's answers again as a student might, and with a mistake in each if `wrong`.
struct Pen<'a> {
    dice: &'a mut Dice,
    wrong: bool,
}

impl Pen<'_> {
    fn fill(&mut self, forms: &[&str], parts: &[&str]) -> String {
        let form = self.dice.pick(forms).to_string();
        parts
            .iter()
            .zip(["@a", "@b", "@c"])
            .fold(form, |form, (part, hole)| form.replace(hole, part))
    }

    fn item(&mut self, item: &str, modulus: u32) -> String {
        let forms = ["@a", "@a.", "Step 1: @a", "@a (mod @b)", "Step 2: @a (mod @b).", "Then @a"];
        self.fill(&forms[..if modulus == 2 { 5 } else { 6 }], &[item, &modulus.to_string()])
    }

    fn grid(&mut self, rows: &Rows) -> String {
        let with = |inner: &str, outer: &str| {
            rows.iter().map(|row| joined(row, inner)).collect::<Vec<_>>().join(outer)
        };
        match self.dice.below(5) {
            0 => format!("{{{{{}}}}}", with(", ", "}, {")),
            1 => self.fill(
                &["Matrix([[@a]])", "np.array([[@a]])", "matrix([[@a]])"],
                &[&with(", ", "],\n[")],
            ),
            2 => self.fill(
                &[
                    r"\begin{bmatrix} @a \end{bmatrix}",
                    r"$\left[\begin{matrix}@a\end{matrix}\right]$",
                ],
                &[&with(" & ", " \\\\\n")],
            ),
            3 => format!("[{}]", with("", "; ")),
            _ => format!("[{}]", with(" ", "; ")),
        }
    }

    fn presses(&mut self, key: &str) -> String {
        let mut moves = numbers(key);
        moves[0] = if self.wrong { moves[0] % 9 + 1 } else { moves[0] };
        let moves: Vec<_> = moves.iter().map(u32::to_string).collect();
        let forms = [
            "press @a, @b and @c",
            "Press @a, then @b, and then @c",
            "{@a, @b, @c}",
            "press @a\nStep 2: press @b. Then press @c",
        ];
        let presses = self.fill(&forms, &[&moves[0], &moves[1], &moves[2]]);
        self.item(&presses, 2)
    }

    fn operation(&mut self, key: &str) -> String {
        let row = |number: u32, dice: &mut Dice| {
            dice.pick(&["R#", "r#", "R_#", "R_{#}"]).replace('#', &number.to_string())
        };
        let numbers = numbers(key);
        let (target, source) =
            (row(numbers[0], self.dice), row(numbers[numbers.len() - 1], self.dice));
        if key.contains("<->") {
            let forms = ["@a ⟷ @b", r"@a \leftrightarrow @b", "swap @a and @b", "@a \u{F0F3} @b"];
            return self.fill(&forms, &[&target, &source]);
        }
        let value = match numbers[..] {
            // Mod 5, a half is 3.
            [_, 3] if key.contains('*') => self.fill(&["½ @a", r"\frac{1}{2} @a"], &[&target]),
            [_, factor] if key.contains('*') => format!("{factor}{target}"),
            [_, factor, _] => format!("{target} - {} {source}", 5 - factor),
            _ => format!("{target} + {source}"),
        };
        let forms = [
            "@a := @b",
            "@b --> @a",
            "@b ⟶ @a",
            r"@a \gets @b",
            "@b ⇒ @a",
            r"$@b \to @a$",
            "@b \u{F0E0} @a",
        ];
        self.fill(&forms, &[&target, &value])
    }

    fn reduction(&mut self, key: &str) -> String {
        let operations = key.lines().filter(|line| line.contains('R')).skip(self.wrong.into());
        let mut lines = Vec::new();
        for (operation, number) in operations.zip(1..) {
            let operation = self.operation(operation);
            lines.push(match self.dice.below(3) {
                0 => self.fill(&["@a. @b", "@a) @b"], &[&number.to_string(), &operation]),
                _ => self.item(&operation, 5),
            });
        }
        lines.push(self.grid(&grid_in(key)));
        lines.join(self.dice.pick(&["\n", "; ", " and ", " then "]))
    }

    fn found_grid(&mut self, key: &str) -> String {
        let mut rows = grid_in(key);
        rows[0][0] = (rows[0][0] + u32::from(self.wrong)) % 5;
        let turned: Rows =
            (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
        match self.dice.below(3) {
            0 if turned.len() == 1 => {
                self.fill(&["(@a)", "<@a>", "⟨@a⟩", "(@a)^T"], &[&joined(&turned[0], ", ")])
            }
            1 => self.grid(&turned) + "^T",
            _ => self.grid(&rows),
        }
    }

    fn answer(&mut self, exercise: usize, key: &str) -> String {
        let number = || numbers(key)[0] + u32::from(self.wrong);
        let found = match exercise {
            1 => return self.presses(key),
            2 if self.wrong => return self.item("press 1 and 2", 2),
            2 => {
                let claims = [
                    "Impossible.",
                    "no solution",
                    "Unsolvable",
                    "DNE",
                    "impossible because they move together",
                ];
                return self.fill(&claims, &[]);
            }
            3 => return self.reduction(key),
            4 => {
                let number = number().to_string();
                self.fill(&["@a", "{@a}"], &[&number])
            }
            7 => format!("33,554,{}", number() % 1000),
            8 => joined(&[number(), numbers(key)[1]], self.dice.pick(&[", ", " and "])),
            _ => self.found_grid(key),
        };
        let labelled = self.fill(&["@a", "x = @a", "det(A) = @a", "A^-1 = @a"], &[&found]);
        self.item(&labelled, 5)
    }

    /// Returns the exercises into which it put a stray sentence.
    fn rewrite(&mut self, key: &mut String, strays: bool) -> Vec<usize> {
        let (mut written, mut strayed) = (String::new(), Vec::new());
        let mut rest = key.as_str();
        for exercise in 1..=EXERCISES {
            let (head, tail) = rest.split_once("{\n").unwrap();
            let (work, tail) = tail.split_once("\n}").unwrap();
            let mut lines = vec![self.answer(exercise, work)];
            if strays && self.dice.below(3) == 0 {
                lines.insert(self.dice.below(2), self.dice.pick(&SENTENCES).to_string());
                strayed.push(exercise);
            }
            written += &format!("{head}{{\n{}\n}}", lines.join("\n"));
            rest = tail;
        }
        *key = written;
        strayed
    }
}

#[test]
fn no_notation_loses_a_mark_in_silence_or_gains_one() {
    let folder = Folder::with("master.puz", MASTER);
    folder.write("roster.txt", (0..STUDENTS).map(|it| format!("s{it:02}\n")).collect::<String>());
    run(&folder, "handout master.puz --roster roster.txt -o keys --key").exits(0);
    let mut dice = Dice::new(0);
    for (pile, wrong, strays) in
        [("right", false, false), ("chatty", false, true), ("wrong", true, true)]
    {
        let mut files = Vec::new();
        for student in 0..STUDENTS {
            let mut text = folder.read(&format!("keys/s{student:02}.puz"));
            let strayed = Pen { dice: &mut dice, wrong }.rewrite(&mut text, strays);
            folder.write(&format!("{pile}/s{student:02}.puz"), &text);
            files.push((text, strayed));
        }
        let graded = grade(&folder, &format!("{pile} --review {pile}.csv"));
        let review = rows(folder.read(&format!("{pile}.csv")).trim_start_matches('\u{feff}'));
        let listed: HashMap<_, _> =
            review.iter().map(|row| (format!("{} {}", row[0], row[1]), row)).collect();
        assert_eq!(graded.len(), STUDENTS);
        for (student, (text, strayed)) in graded.iter().zip(&files) {
            for (mark, exercise) in student["exercises"].as_array().unwrap().iter().zip(1..) {
                let context = format!("{pile}, exercise {exercise}: {mark}\n{text}");
                let is_whole = !wrong && !strayed.contains(&exercise);
                assert_eq!(mark["points"], u8::from(is_whole), "{context}");
                let row =
                    listed.get(&format!("{} {exercise}", student["student"].as_str().unwrap()));
                assert_eq!(row.is_some(), strayed.contains(&exercise), "{row:?} in {context}");
                if let Some(row) = row {
                    let earns = format!("would earn {} of 1", u8::from(!wrong));
                    assert!(
                        row[2] == "unread-work" && row[4].ends_with(&earns),
                        "{row:?} in {context}"
                    );
                }
            }
        }
    }
}
