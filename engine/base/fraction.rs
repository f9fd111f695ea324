//! The numbers of expressions.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

const LARGEST: i128 = i64::MAX as i128;

/// An exact number, as scripts compute with: a numerator and a denominator of 64 bits each.
///
/// Arithmetic never fails. It saturates at ±(2⁶³ - 1), division by 0 gives 0, and a value whose parts would not fit
/// is rounded down to as many binary places as do.
///
/// ```
/// use cardscript::Fraction;
/// assert_eq!(Fraction::new(1, 3) * Fraction::from(3), Fraction::from(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    // In lowest terms, with a positive denominator.
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    /// Nothing.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// One.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// One whole number divided by another.
    pub fn new(numerator: i32, denominator: i32) -> Self {
        Self::reduced(numerator.into(), denominator.into())
    }

    /// The lowest `i64` has no opposite, so it becomes the next.
    #[inline]
    pub(crate) fn saturating(whole: i64) -> Self {
        Self { numerator: whole.max(-i64::MAX), denominator: 1 }
    }

    /// Reads ASCII digits with at most one point among them. If their value cannot be held exactly, the error is as
    /// near as can be.
    pub(crate) fn from_decimal(digits: &str) -> Result<Self, Self> {
        // With more places, the largest whole part would overflow.
        const PLACES: usize = 19;
        let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
        let part = part.trim_end_matches('0');
        let push = |number: i128, digit: u8| number * 10 + i128::from(digit - b'0');
        let whole = whole.bytes().fold(0, |number, digit| push(number, digit).min(LARGEST + 1));
        let places = part.bytes().take(PLACES);
        let (numerator, denominator) = places.fold((whole, 1), |(n, d), digit| (push(n, digit), d * 10));
        let exactly = Self::exactly(numerator, denominator).filter(|_| part.len() <= PLACES);
        exactly.ok_or_else(|| Self::reduced(numerator, denominator))
    }

    /// The denominator is positive.
    fn exactly(numerator: i128, denominator: i128) -> Option<Self> {
        let common = greatest_common_divisor(numerator.unsigned_abs(), denominator as u128) as i128;
        let (numerator, denominator) = (numerator / common, denominator / common);
        (numerator.abs().max(denominator) <= LARGEST)
            .then_some(Self { numerator: numerator as i64, denominator: denominator as i64 })
    }

    pub(crate) fn reduced(numerator: i128, denominator: i128) -> Self {
        if denominator == 0 {
            return Self::ZERO;
        }
        let (numerator, denominator) = (numerator * denominator.signum(), denominator.abs());
        Self::exactly(numerator, denominator).unwrap_or_else(|| Self::roughly(numerator, denominator))
    }

    /// Long division, a binary place at a time, for as long as the parts fit.
    #[cold]
    fn roughly(numerator: i128, denominator: i128) -> Self {
        let (mut scaled, mut scale) = (numerator.div_euclid(denominator).clamp(-LARGEST, LARGEST), 1);
        let mut rest = numerator.rem_euclid(denominator);
        while scaled.abs().max(scale) <= LARGEST / 2 {
            let digit = i128::from(2 * rest >= denominator);
            (scaled, scale, rest) = (2 * scaled + digit, 2 * scale, 2 * rest - digit * denominator);
        }
        Self::reduced(scaled, scale)
    }

    /// The value, if it is a whole number that fits.
    #[inline]
    pub fn whole(self) -> Option<i32> {
        self.numerator.try_into().ok().filter(|_| self.is_whole())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is_whole(self) -> bool {
        self.denominator == 1
    }

    /// The numerator and the positive denominator, in lowest terms.
    pub fn parts(self) -> (i64, i64) {
        (self.numerator, self.denominator)
    }

    /// Rounds towards minus infinity. Like the next two, it stops at ±2,147,483,647.
    #[inline]
    pub fn floor(self) -> i32 {
        self.rounded_down().narrowed()
    }

    /// Rounds towards infinity.
    pub fn ceil(self) -> i32 {
        self.rounded_up().narrowed()
    }

    /// Rounds to the nearest whole number, and a tie to the even one.
    pub fn round(self) -> i32 {
        self.rounded_to_nearest().narrowed()
    }

    /// A whole number, as far as a counter could hold it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn narrowed(self) -> i32 {
        self.numerator.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
    }

    #[inline]
    pub(crate) fn rounded_down(self) -> Self {
        if self.is_whole() { self } else { Self::saturating(self.numerator.div_euclid(self.denominator)) }
    }

    pub(crate) fn rounded_up(self) -> Self {
        -(-self).rounded_down()
    }

    pub(crate) fn rounded_to_nearest(self) -> Self {
        let (below, part) = (self.rounded_down().numerator, self.numerator.rem_euclid(self.denominator));
        Self::saturating(match part.cmp(&(self.denominator - part)) {
            Ordering::Less => below,
            Ordering::Equal => below + (below & 1),
            Ordering::Greater => below + 1,
        })
    }

    /// The distance from 0.
    #[must_use]
    pub fn abs(self) -> Self {
        Self { numerator: self.numerator.abs(), ..self }
    }

    #[inline]
    pub(crate) fn is_true(self) -> bool {
        self.numerator != 0
    }

    #[inline]
    pub(crate) fn at_least_zero(self) -> Self {
        if self.numerator < 0 { Self::ZERO } else { self }
    }

    #[inline]
    fn both_whole(self, other: Self) -> bool {
        self.denominator | other.denominator == 1
    }

    /// Both numerators over the product of the denominators, and that product.
    fn over_one_denominator(self, other: Self) -> (i128, i128, i128) {
        let (mine, theirs) = (i128::from(self.denominator), i128::from(other.denominator));
        (i128::from(self.numerator) * theirs, i128::from(other.numerator) * mine, mine * theirs)
    }
}

fn greatest_common_divisor(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Add for Fraction {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        if self.both_whole(other) {
            return Self::saturating(self.numerator.saturating_add(other.numerator));
        }
        let (mine, theirs, denominator) = self.over_one_denominator(other);
        Self::reduced(mine + theirs, denominator)
    }
}

impl Sub for Fraction {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Fraction {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.both_whole(other) {
            return Self::saturating(self.numerator.saturating_mul(other.numerator));
        }
        let numerator = i128::from(self.numerator) * i128::from(other.numerator);
        Self::reduced(numerator, i128::from(self.denominator) * i128::from(other.denominator))
    }
}

impl Div for Fraction {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let (mine, theirs, _) = self.over_one_denominator(other);
        Self::reduced(mine, theirs)
    }
}

/// The remainder takes the divisor's sign.
impl Rem for Fraction {
    type Output = Self;
    fn rem(self, other: Self) -> Self {
        match self.over_one_denominator(other) {
            (_, 0, _) => Self::ZERO,
            (mine, theirs, denominator) => Self::reduced((mine % theirs + theirs) % theirs, denominator),
        }
    }
}

impl Neg for Fraction {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

impl std::iter::Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        let (mine, theirs, _) = self.over_one_denominator(*other);
        mine.cmp(&theirs)
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i32> for Fraction {
    #[inline]
    fn from(whole: i32) -> Self {
        Self { numerator: whole.into(), denominator: 1 }
    }
}

impl From<bool> for Fraction {
    #[inline]
    fn from(truth: bool) -> Self {
        Self { numerator: truth.into(), denominator: 1 }
    }
}

/// A decimal where four places hold it exactly, and otherwise a quotient such as `1/3`.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.parts();
        if denominator == 1 {
            write!(f, "{numerator}")
        } else if 10_000 % denominator == 0 {
            let sign = if numerator < 0 { "-" } else { "" };
            let places = format!("{:04}", numerator.abs() % denominator * (10_000 / denominator));
            write!(f, "{sign}{}.{}", numerator.abs() / denominator, places.trim_end_matches('0'))
        } else {
            write!(f, "{numerator}/{denominator}")
        }
    }
}
