//! Whole numbers, however they are written.

use cardscript::formats::{Format, from_bytes};
use proptest::prelude::*;
use serde::de::DeserializeOwned;

fn read<T: DeserializeOwned>(format: Format, text: &str) -> Result<T, String> {
    from_bytes(format, text.as_bytes()).map_err(|error| error.message().to_owned())
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    let cases = [
        ("7.0", 7),
        ("-7.000", -7),
        ("-0.0", 0),
        ("0e99999999999999999999", 0),
        ("3E+2", 300),
        ("2.5e1", 25),
        ("0.04e2", 4),
        ("1200e-2", 12),
        ("9007199254740993.0", 9_007_199_254_740_993),
        ("-9.223372036854775808e18", i64::MIN),
    ];
    for (text, number) in cases {
        assert_eq!(read(Format::Hex, text), Ok(number), "{text}");
        assert_eq!(read(Format::Bauble, &format!("a = {text}")), Ok(number), "{text}");
        #[cfg(feature = "json")]
        assert_eq!(read(Format::Json, text), Ok(number), "{text}");
        #[cfg(feature = "xml")]
        assert_eq!(read(Format::Xml, &format!("<a>{text}</a>")), Ok(number), "{text}");
    }
    assert_eq!(read(Format::Hex, "(1.0, 0.0, -0.0)"), Ok((true, false, 0_u8)));
}

#[test]
fn nothing_is_rounded_to_a_whole_number() {
    for text in ["7.5", "7.00000000000000000001", "1e-1", "1e-99999999999999999999", "NaN", "inf", "0x", "0xg"] {
        assert_eq!(read::<i64>(Format::Hex, text), Err(format!("expected a whole number, found `{text}`")));
    }
    for text in ["1e39", "1e99999999999999999999", "-1.0", "0x100000000000000000000000000000000"] {
        assert_eq!(read::<u128>(Format::Hex, text), Err(format!("`{text}` is out of range")));
    }
}

#[test]
fn hex_has_a_plus_sign_and_base_sixteen() {
    assert_eq!(read(Format::Hex, "[+8, 0xfF, -0X20, 010]"), Ok([8, 255, -32, 10]));
    assert_eq!(read(Format::Hex, "[+0.5, 0x11]"), Ok([0.5, 17.0]));
    assert_eq!(read(Format::Hex, "[+8, 0xfF, 2.0]"), Ok(["+8", "0xfF", "2.0"].map(String::from)));
    assert!(read::<i8>(Format::Hex, "+-8").unwrap_err().contains("neither a number nor a plain word"));
}

proptest! {
    #![proptest_config(crate::sizes::seeded(256))]

    #[test]
    fn moving_the_point_keeps_a_number(number in any::<u128>(), at in any::<prop::sample::Index>()) {
        let digits = number.to_string();
        let (before, after) = digits.split_at(1 + at.index(digits.len()));
        prop_assert_eq!(read(Format::Hex, &format!("{before}.{after}0e{}", after.len())), Ok(number));
    }
}
