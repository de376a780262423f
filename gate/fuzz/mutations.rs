//! The kinds of damage. Most of that to a source keeps it well formed, so that it gets past the parser.

use crate::dice::Dice;

const NUMBERS: &str = "0 1 -1 7 8 31 32 63 64 65 255 256 65536 1000000 2147483647 2147483648 -2147483648 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 99999999999999999999 0.5 1e400 1e-5000";
/// Words that can often stand for each other, in Pascal and in C.
const FAMILIES: [&str; 9] = [
    "Integer LongInt Byte ShortInt Word Cardinal Int64 QWord SizeInt Boolean LongBool Char WideChar Single Double \
     Extended Currency Comp string AnsiString ShortString UnicodeString PChar Pointer TObject IUnknown Variant Text",
    "+ - * / = < > div mod and or xor shl shr in",
    "var const out constref threadvar",
    "class record object interface",
    "Low High Length SizeOf Ord Succ Pred Abs Sqr Default TypeInfo Assigned Trunc Addr",
    "virtual override abstract static inline overload cdecl forward",
    "int char short long unsigned float double void _Bool",
    "static extern volatile register typedef",
    "struct union enum",
];
const FIELDS: [u64; 12] = [0, 1, 2, 3, 8, 0x7F, 0xFF, 0xFFF1, 0x7FFF_FFFF, 0x8000_0000, u64::MAX >> 1, u64::MAX];

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Words, runs of blanks, and single other bytes.
fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.chunk_by(|&left, &right| is_in_word(left) && is_in_word(right) || left == b' ' && right == b' ').collect()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn places(pieces: &[&[u8]], starts: impl Fn(&u8) -> bool) -> impl Iterator<Item = usize> {
    (0..pieces.len()).filter(move |&place| starts(&pieces[place][0]))
}

/// Puts one of `choices` in the place of a token that `starts` accepts.
fn replace(dice: &Dice, text: &[u8], choices: &[&[u8]], starts: fn(&u8) -> bool) -> Option<Vec<u8>> {
    let mut pieces = tokens(text);
    let place = dice.pick_from(places(&pieces, starts))?;
    pieces[place] = choices[dice.pick_from(places(choices, starts))?];
    Some(pieces.concat())
}

/// Drops, repeats or replaces a short run of pieces, or puts a run of `others` before it.
fn splice<'a>(dice: &Dice, mut pieces: Vec<&'a [u8]>, others: &[&'a [u8]]) -> Option<Vec<u8>> {
    let run = |count: usize| dice.pick_from(0..count).map(|start| start..count.min(start + dice.between(1, 4)));
    let (target, source) = (run(pieces.len())?, run(others.len())?);
    let replacement = match dice.below(4) {
        0 => Vec::new(),
        1 => pieces[target.clone()].repeat(dice.pick(&[2, 2, 2, 3, 300])),
        2 => others[source].to_vec(),
        _ => [&others[source], &pieces[target.clone()]].concat(),
    };
    pieces.splice(target, replacement);
    Some(pieces.concat())
}

fn replace_by_kin(dice: &Dice, text: &[u8]) -> Option<Vec<u8>> {
    let families = FAMILIES.map(|family| family.split_whitespace().map(str::as_bytes).collect::<Vec<_>>());
    let mut pieces = tokens(text);
    let family_of = |place: usize| Some((place, families.iter().find(|family| family.contains(&pieces[place]))?));
    let (place, family) = dice.pick_from((0..pieces.len()).filter_map(family_of))?;
    pieces[place] = dice.pick(family);
    Some(pieces.concat())
}

fn damage_once(dice: &Dice, text: &[u8], other: &[u8]) -> Option<Vec<u8>> {
    let donor = if dice.one_in(4) { other } else { text };
    match dice.below(30) {
        0..=5 => replace(dice, text, &tokens(donor), u8::is_ascii_uppercase),
        6..=8 => replace(dice, text, &tokens(donor), u8::is_ascii_alphabetic),
        9..=11 => {
            let numbers: Vec<_> = NUMBERS.split_whitespace().map(str::as_bytes).collect();
            replace(dice, text, &numbers, |first| first.is_ascii_digit() || *first == b'-')
        }
        12 => replace(dice, text, &tokens(donor), u8::is_ascii_punctuation),
        13..=15 => splice(dice, tokens(text), &tokens(donor)),
        16..=18 => splice(dice, lines(text), &lines(donor)),
        19 => Some(damage_binary(dice, text)),
        _ => replace_by_kin(dice, text),
    }
}

pub fn damage_text(dice: &Dice, text: &[u8], other: &[u8]) -> Vec<u8> {
    let rounds = dice.pick(&[1, 1, 1, 2, 2, 4, 10]);
    (0..rounds).fold(text.to_vec(), |text, _| damage_once(dice, &text, other).unwrap_or(text))
}

/// Overwrites a few aligned fields. The tables of an ELF file lie near its two ends.
pub fn damage_binary(dice: &Dice, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if bytes.is_empty() || dice.one_in(16) {
        bytes.truncate(dice.below(bytes.len() + 1));
        return bytes;
    }
    for _ in 0..dice.between(1, 4) {
        let distance = dice.below(bytes.len().min(dice.pick(&[256, 2048, usize::MAX])));
        let size = dice.pick(&[1, 2, 4, 8]);
        let place = dice.pick(&[distance, bytes.len() - 1 - distance]) / size * size;
        let value = dice.pick(&[dice.pick(&FIELDS), dice.below(64) as u64, dice.bits()]);
        for (byte, new) in bytes[place..].iter_mut().zip(&value.to_le_bytes()[..size]) {
            *byte = *new;
        }
    }
    bytes
}
