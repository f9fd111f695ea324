//! How spreadsheets show numbers, dates, booleans and errors, and what they make of text.

use std::borrow::Cow;

use super::Origin;
use crate::formats::number::is_number;

/// How the names of the months begin, in English, German, French, Spanish, Italian, Dutch and Portuguese.
const MONTHS: &str = "jan january januar janv ene gen feb february februar févr fev mar march mär märz mrz mars mrt \
    apr april avr abr may mai mag mei jun june juni juin giu jul july juli juil lug aug august août ago \
    sep sept september set oct october okt oktober ott out nov november dec december dez dezember déc dic";

/// A number to the 15 digits that a spreadsheet shows, so that `=0.1*30` is 3.
pub(super) fn shown(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    let rounded = format!("{number:.14e}").parse().unwrap_or(number);
    if (1e-15..1e15).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// The number, if a spreadsheet would show it just as it is written.
pub(super) fn storable(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e15 && shown(*number) == text)
}

/// Whether it is a number and not a code such as `007`.
pub(super) fn is_plain_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    is_number(text) && matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..])
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "WAHR" | "VRAI" | "VERDADERO" | "VERO" | "WAAR" | "VERDADEIRO" => Some(true),
        "FALSCH" | "FAUX" | "FALSO" | "ONWAAR" => Some(false),
        _ => [true, false].into_iter().find(|&flag| text.eq_ignore_ascii_case(if flag { "true" } else { "false" })),
    }
}

/// Such as `#REF!`, in any language.
pub(super) fn is_error(text: &str) -> bool {
    let is_code = |code: &str| !code.is_empty() && code.chars().all(|c| c.is_uppercase() || "/0¡¿".contains(c));
    match text.strip_prefix('#') {
        Some(rest) => matches!(rest, "N/A" | "NV" | "N/D") || rest.strip_suffix(['!', '?']).is_some_and(is_code),
        None => text.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok()),
    }
}

/// Such as `1.23457E+11`, which was longer before a spreadsheet showed it so.
pub(super) fn is_shortened(text: &str) -> bool {
    let power = text.split_once("E+").and_then(|(_, power)| power.parse::<u16>().ok());
    power.is_some_and(|power| power > 10) && is_number(&text.replace(',', "."))
}

fn is_month(word: &str) -> bool {
    !word.is_empty() && MONTHS.split(' ').any(|month| month.chars().eq(word.chars().flat_map(char::to_lowercase)))
}

fn digits(text: &str, lengths: &[usize]) -> Option<u32> {
    (lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().ok())?
}

fn may_be_date(text: &str) -> bool {
    text.len() <= 32 && text.contains(|c: char| c.is_ascii_digit())
}

/// A whole date as programs write it, which a designer may well have meant as text.
pub(super) fn is_iso_date(text: &str) -> bool {
    matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..])
}

/// Whether it is a date or a time as a spreadsheet shows one.
pub(super) fn is_date(text: &str) -> bool {
    if !may_be_date(text) || !text.contains(['-', '/', '.', ':', ',', ' ']) {
        return false;
    }
    let clock = text.trim_end_matches(" AM").trim_end_matches(" PM");
    let (day, time) = clock.rsplit_once([' ', 'T']).unwrap_or(("", clock));
    let is_time = time.split_once(':').is_some_and(|(hours, rest)| {
        digits(hours, &[1, 2]).is_some() && rest.split(':').all(|part| digits(part, &[2]).is_some_and(|it| it < 60))
    });
    if is_time { day.is_empty() || is_day(day) } else { is_day(text) }
}

fn is_day(text: &str) -> bool {
    let day = |text: &str| digits(text, &[1, 2]).filter(|day| (1..=31).contains(day));
    let year = |text: &str| digits(text, &[2]).or(digits(text, &[4]).filter(|year| (1899..2200).contains(year)));
    let is_pair = |one, other| day(one).zip(day(other)).is_some_and(|(one, other)| one.min(other) <= 12);
    let parts: Vec<_> = text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [one, other] if !text.contains(['-', '.']) => day(one).is_some() && is_month(other) && other.len() == 3,
        [one, other] => day(one).is_some() && is_month(other) || is_month(one) && digits(other, &[2]).is_some(),
        [one, two, last] if is_month(one) || is_month(two) => day(one).or(day(two)).and(year(last)).is_some(),
        [_, _, _] if !["-", "/", "."].iter().any(|mark| text.matches(mark).count() == 2) || text.contains(' ') => false,
        [first, one, other] if first.len() == 4 => year(first).is_some() && is_pair(one, other),
        // A version such as 1.2.10 is none.
        [one, other, last] => {
            is_pair(one, other) && year(last).is_some() && (text.contains('/') || text.len() >= 8 || last.len() == 4)
        }
        _ => false,
    }
}

/// Whether a spreadsheet that opens a text file might take this text for a formula, a number, a date or the like.
pub(super) fn would_change(text: &str) -> bool {
    let is_part =
        |word: &str| ["", "e", "t", "am", "pm"].iter().any(|it| word.eq_ignore_ascii_case(it)) || is_month(word);
    let is_figure = || {
        text.contains(|c: char| c.is_ascii_digit())
            && !text.starts_with(['[', '{', '\''])
            && text.split(|c: char| !c.is_alphabetic() && c != '_').all(is_part)
    };
    text.starts_with(['=', '+', '-', '@']) || boolean(text).is_some() || is_error(text) || is_figure()
}

/// A number in a local notation.
pub(super) enum Local {
    /// Without its separators of thousands, and with a point. `could_be_list` if it is no more than groups of digits.
    Plain { number: String, could_be_list: bool },
    /// Its one separator may be that of decimals or of thousands.
    Doubtful { decimal: String, whole: String },
}

pub(super) fn local_number(text: &str, origin: Origin) -> Option<Local> {
    if origin == Origin::Stored || text.len() > 64 || !text.ends_with(char::is_numeric) {
        return None;
    }
    let with_semicolons = origin == Origin::Shown { with_semicolons: true };
    // Input methods for Chinese and Japanese type digits and punctuation at full width.
    let narrow = |c: char| if ('，'..='９').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
    let text: &str = &text.chars().map(narrow).collect::<String>();
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let sign = if unsigned.len() < text.len() { "-" } else { "" };
    let is_separator = |c: char| matches!(c, ',' | '.' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’');
    if !unsigned.chars().all(|c| c.is_ascii_digit() || is_separator(c)) {
        return None;
    }
    let groups: Vec<_> = unsigned.split(is_separator).collect();
    let marks: Vec<_> = unsigned.chars().filter(|&c| is_separator(c)).collect();
    let are_thousands = |groups: &[&str]| {
        groups[0].len() <= 3 && !groups[0].starts_with('0') && groups[1..].iter().all(|group| group.len() == 3)
    };
    let joined = |whole: &[&str], decimals: &[&str]| {
        [sign, &whole.concat(), if decimals.is_empty() { "" } else { "." }, &decimals.concat()].concat()
    };
    let plain = |whole: usize, could_be_list| {
        Some(Local::Plain { number: joined(&groups[..whole], &groups[whole..]), could_be_list })
    };
    match marks[..] {
        _ if groups.iter().any(|group| group.is_empty()) => None,
        [] => plain(1, false),
        [mark @ (',' | '.')]
            if are_thousands(&groups) && (mark == ',' || with_semicolons || origin == Origin::Typed) =>
        {
            Some(Local::Doubtful { decimal: joined(&groups[..1], &groups[1..]), whole: joined(&groups, &[]) })
        }
        [mark @ (',' | '.')] => plain(1, mark == ',' && !with_semicolons),
        [first, .., last @ (',' | '.')] if first != last => {
            let is_even = marks[..marks.len() - 1].iter().all(|&mark| mark == first);
            plain(marks.len(), false).filter(|_| is_even && are_thousands(&groups[..marks.len()]))
        }
        [first, ..] => plain(groups.len(), matches!(first, ',' | '.' | ' '))
            .filter(|_| marks.iter().all(|&mark| mark == first) && are_thousands(&groups)),
    }
}

/// A script or Hex with what autocorrection and pasting put outside its strings undone: curly quotes and odd spaces.
pub(super) fn straightened(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let (mut out, mut closers, mut is_escaped) = (String::with_capacity(text.len()), "", false);
    for c in text.chars() {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        out.push(match c {
            '\\' if !closers.is_empty() => {
                is_escaped = !was_escaped;
                c
            }
            _ if closers.contains(c) => {
                closers = if was_escaped && c != '\n' { closers } else { "" };
                if c.is_ascii() { c } else { '"' }
            }
            _ if !closers.is_empty() => c,
            '“' | '”' | '„' | '«' => {
                closers = "“”»\"";
                '"'
            }
            '"' | '#' => {
                closers = if c == '"' { "\"" } else { "\n" };
                c
            }
            '\'' if !out.ends_with(char::is_alphanumeric) => {
                closers = "'";
                c
            }
            '\u{a0}' | '\u{202f}' | '\u{2007}' => ' ',
            _ => c,
        });
    }
    out.into()
}
