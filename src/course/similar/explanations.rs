//! Explanations that are the same word for word.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{Answer, Comparison, Finding};
use crate::syntax::tree::Item;
use crate::wording::{brief, counted};

/// With fewer words of its own than this, two people may well write the same explanation.
const FEWEST_OWN_WORDS: usize = 12;
/// An explanation that more authors than this hand in is taken to be from a book or a lecture.
const MOST_AUTHORS: usize = 5;
const WORDS_IN_A_PHRASE: usize = 4;
/// A phrase is stock if at least this many other authors use it, and this share of them.
const STOCK_USERS: usize = 2;
const STOCK_PERCENT: usize = 1;

/// The pairs, and a sentence for each explanation that too many share.
pub fn find<'a>(comparison: &Comparison<'a>) -> (Vec<Finding<'a>>, Vec<String>) {
    let master_words = words(&comparison.master.notebook.text);
    let in_master: HashSet<_> = phrases(&master_words).collect();
    let (mut findings, mut notes) = (Vec::new(), Vec::new());
    for (number, exercise) in comparison.master.exercises.iter().enumerate() {
        let texts = texts(comparison, number);
        let users = users_of_phrases(&texts);
        let writers: usize = texts.values().map(Vec::len).sum();
        let stock_from = STOCK_USERS.max(writers * STOCK_PERCENT / 100);
        for (text, answers) in texts.iter().filter(|(_, answers)| answers.len() > 1) {
            let own = own_words(text, |phrase| {
                in_master.contains(phrase) || users[phrase].len() - answers.len() >= stock_from
            });
            match answers.len() {
                _ if own < FEWEST_OWN_WORDS => {}
                ..=MOST_AUTHORS => findings.extend(pairs(answers, text.len(), own)),
                count => notes.push(format!(
                    "{count} files have the same explanation in exercise {}, so it was taken for a \
                     stock answer: {}",
                    exercise.id,
                    brief(text.join(" "))
                )),
            }
        }
    }
    (findings, notes)
}

/// Each explanation's words, with one answer for each author who wrote them.
fn texts<'a>(
    comparison: &Comparison<'a>,
    exercise: usize,
) -> BTreeMap<Vec<String>, Vec<Answer<'a>>> {
    let mut texts = BTreeMap::<_, Vec<Answer>>::new();
    for answer in (0..comparison.authors.len()).flat_map(|it| comparison.answers(it, exercise)) {
        let item = answer.mark.work.as_ref().and_then(|work| work.items.first());
        if let Some(Item::Text(text)) = item.map(|item| &item.value) {
            let answers = texts.entry(words(text)).or_default();
            if answers.last().is_none_or(|last| last.author != answer.author) {
                answers.push(answer);
            }
        }
    }
    texts
}

fn users_of_phrases<'a>(
    texts: &'a BTreeMap<Vec<String>, Vec<Answer>>,
) -> HashMap<&'a [String], HashSet<usize>> {
    let mut users = HashMap::<_, HashSet<_>>::new();
    for (text, answers) in texts {
        for phrase in phrases(text) {
            users.entry(phrase).or_default().extend(answers.iter().map(|answer| answer.author));
        }
    }
    users
}

/// How many words stand in no borrowed phrase. Numbers and single ASCII letters do not count,
/// since a calculation comes out the same for everyone.
fn own_words(text: &[String], is_borrowed: impl Fn(&[String]) -> bool) -> usize {
    let mut is_own: Vec<_> =
        text.iter().map(|word| word.len() > 1 && !word.contains(char::is_numeric)).collect();
    for (start, _) in phrases(text).enumerate().filter(|(_, phrase)| is_borrowed(phrase)) {
        is_own[start..start + WORDS_IN_A_PHRASE].fill(false);
    }
    is_own.into_iter().filter(|&is_own| is_own).count()
}

fn pairs<'a>(answers: &[Answer<'a>], length: usize, own: usize) -> Vec<Finding<'a>> {
    let evidence = format!(
        "the same {}, of which {own} are from neither the master nor a phrase that others use",
        counted(length, "word")
    );
    let finding = |answer, theirs: Answer<'a>| Finding {
        answer,
        classmate: theirs.author,
        theirs: Some(theirs),
        reason: "same-explanation",
        evidence: evidence.clone(),
    };
    let mut findings = Vec::new();
    for (index, &answer) in answers.iter().enumerate() {
        findings.extend(answers[index + 1..].iter().map(|&theirs| finding(answer, theirs)));
    }
    findings
}

/// Without letter case, punctuation and line breaks.
fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkc().flat_map(char::to_lowercase).collect();
    let letters = |word: &str| word.chars().filter(|it| !matches!(it, '\'' | '’')).collect();
    plain.unicode_words().map(letters).collect()
}

fn phrases(words: &[String]) -> impl Iterator<Item = &[String]> {
    words.windows(WORDS_IN_A_PHRASE)
}
