use cardscript::formats::Error;
use cardscript::formats::bits::{Reader, Writer};
use proptest::prelude::*;

#[derive(Clone, Debug, PartialEq)]
enum Call {
    Bit(bool),
    Uint(u64, u32),
    Int(i64, u32),
    VarUint(u64),
    VarInt(i64),
    F32(u32),
    F64(u64),
    Text(String),
}

use Call::{Bit, F32, F64, Int, Text, Uint, VarInt, VarUint};

fn write(calls: &[Call]) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::new();
    for call in calls {
        match *call {
            Bit(bit) => writer.bit(bit),
            Uint(value, width) => writer.uint(value, width)?,
            Int(value, width) => writer.int(value, width)?,
            VarUint(value) => writer.var_uint(value),
            VarInt(value) => writer.var_int(value),
            F32(bits) => writer.f32(f32::from_bits(bits)),
            F64(bits) => writer.f64(f64::from_bits(bits)),
            Text(ref text) => writer.string(text)?,
        }
    }
    Ok(writer.into_bytes())
}

fn read(calls: &[Call], bytes: &[u8]) -> Result<Vec<Call>, Error> {
    let mut reader = Reader::new(bytes);
    let read = calls.iter().map(|call| match *call {
        Bit(_) => reader.bit().map(Bit),
        Uint(_, width) => reader.uint(width).map(|value| Uint(value, width)),
        Int(_, width) => reader.int(width).map(|value| Int(value, width)),
        VarUint(_) => reader.var_uint().map(VarUint),
        VarInt(_) => reader.var_int().map(VarInt),
        F32(_) => reader.f32().map(|value| F32(value.to_bits())),
        F64(_) => reader.f64().map(|value| F64(value.to_bits())),
        Text(_) => reader.string().map(Text),
    });
    let read = read.collect::<Result<_, _>>()?;
    reader.finish().map(|()| read)
}

#[test]
fn known_calls_give_known_bytes() {
    let table: &[(&[Call], &[u8])] = &[
        (&[Bit(true), Bit(false), Bit(true)], &[0x05]),
        (&[Uint(0x1234, 16)], &[0x34, 0x12]),
        (&[Bit(true), Uint(255, 8)], &[0xff, 0x01]),
        (&[Uint(5, 3), Uint(17, 5), Uint(1, 1)], &[0x8d, 0x01]),
        (&[Int(5, 8), Int(-5, 8), Int(-128, 8)], &[0x0a, 0x09, 0xff]),
        (&[Int(-300, 12)], &[0x57, 0x02]),
        (&[Int(i64::MIN, 64)], &[0xff; 8]),
        (&[Bit(true), Text("Hi".into())], &[0x91, 0xd2, 0x00, 0x00]),
        (&[Text("€".into())], &[0xe2, 0x82, 0xac, 0x00]),
        (&[F32(1f32.to_bits())], &[0x00, 0x00, 0x80, 0x3f]),
        (&[VarUint(0), VarUint(1), VarUint(2)], &[0x65]),
        (&[VarUint(u64::MAX)], &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
    ];
    for &(calls, bytes) in table {
        assert_eq!(write(calls).unwrap(), bytes, "{calls:?}");
        assert_eq!(read(calls, bytes).unwrap(), calls);
    }
}

#[test]
fn what_does_not_fit_is_an_error() {
    for call in [Uint(8, 3), Int(128, 8), Int(-129, 8), Uint(0, 0), Uint(0, 65), Text("a\0b".into())] {
        assert!(write(std::slice::from_ref(&call)).is_err(), "{call:?}");
    }
    let unreadable: [(Call, &[u8]); 5] = [
        (Uint(0, 9), &[0]),
        (Text("".into()), b"ab"),
        (Text("".into()), &[0xff, 0]),
        (VarUint(0), &[0; 20]),
        (Bit(true), &[3]),
    ];
    for (call, bytes) in unreadable {
        assert!(read(std::slice::from_ref(&call), bytes).is_err(), "{call:?}");
    }
    assert!(Reader::new(&write(&[VarUint(1 << 40)]).unwrap()).count().is_err());
}

fn call() -> impl Strategy<Value = Call> {
    (0..8, any::<i64>(), 1..=64u32, "[^\0]{0,5}").prop_map(|(kind, bits, width, text)| {
        let (signed, unsigned) = (bits >> (64 - width), bits as u64 >> (64 - width));
        match kind {
            0 => Bit(signed < 0),
            1 => Uint(unsigned, width),
            2 => Int(signed, width),
            3 => VarUint(unsigned),
            4 => VarInt(signed),
            5 => F32(bits as u32),
            6 => F64(bits as u64),
            _ => Text(text),
        }
    })
}

proptest! {
    #![proptest_config(crate::sizes::seeded(256))]

    #[test]
    fn any_calls_come_back(calls in prop::collection::vec(call(), 0..20)) {
        prop_assert_eq!(read(&calls, &write(&calls)?)?, calls);
    }
}
