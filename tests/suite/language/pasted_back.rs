//! The whole path, from a file to a printed result, agrees with brute force; and what is printed
//! is judged `correct` when it is pasted into the braces.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::brute_force::{distances, games, literal, reductions};
use crate::support::{Folder, report, seeded};

/// The result of the task that ends `notebook`, once its printed form has earned full marks.
pub fn accepted_result(notebook: &str) -> Value {
    let written = Folder::new().puz_with_input(&["run", "--write", "-"], notebook).exits(0).stdout;
    let work: Vec<_> =
        written[notebook.len()..].lines().filter_map(|line| line.strip_prefix("=> ")).collect();
    let last_result =
        |text: &str| report(text)["results"].as_array().unwrap().last().unwrap().clone();
    assert_eq!(
        last_result(&format!("{notebook} {{\n{}\n}}", work.join("\n")))["verdict"],
        "correct",
        "{written}"
    );
    assert!(
        puz::check(&written).problems().iter().all(|problem| problem.code == "overlapping-shape"),
        "{written}"
    );
    last_result(notebook)
}

pub fn assert_length(result: &Value, fewest: Option<u64>) {
    let expected = match fewest {
        Some(fewest) => json!(["solved", fewest, fewest, true]),
        None => json!(["impossible", null, null, null]),
    };
    assert_eq!(
        json!([result["status"], result["count"], result["at_least"], result["optimal"]]),
        expected
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn presses(game in games()) {
        let reached = distances(game.board.clone(), |board| game.after_each_move(board));
        let fewest = reached.get(&game.goal).copied();
        let board = literal(&game.board, game.cols);
        let result = accepted_result(&format!("{}solve {board} optimal justify", game.settings));
        assert_length(&result, fewest);

        let patterns = u64::from(game.modulus).pow(game.moves.len() as u32);
        let solutions = fewest.map_or(0, |_| patterns / reached.len() as u64);
        let shown = report(&format!("{}show solvable({board}), solutions({board}), reachable", game.settings));
        prop_assert_eq!(&shown["results"][0]["values"], &json!([fewest.is_some(), solutions, reached.len()]));

        if fewest.is_none() {
            let witness = serde_json::from_value::<Vec<Vec<u32>>>(result["witness"].clone()).unwrap().concat();
            let dot = |cells: &[u32]| witness.iter().zip(cells).map(|(weight, cell)| weight * cell).sum::<u32>() % game.modulus;
            prop_assert!(game.moves.iter().all(|change| dot(change) == 0));
            prop_assert_ne!(dot(&game.goal), dot(&game.board));
        }
    }

    #[test]
    fn row_operations(task in reductions()) {
        let reached = distances(task.matrix.clone(), |matrix| task.after_each_operation(matrix));
        let fewest = reached.iter().filter(|(matrix, _)| task.is_done(matrix)).map(|(_, &distance)| distance).min();
        let (matrix, form) = (literal(&task.matrix, task.cols), if task.echelon { "to echelon" } else { "" });
        let notebook = format!("mod {}\nrowops {}\nreduce {matrix} {form} optimal justify", task.modulus, task.rowops);
        assert_length(&accepted_result(&notebook), fewest);
    }
}
