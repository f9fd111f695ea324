//! A mistake in a sheet names its cell and its cause.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula};

use super::limits::rewritten;
use super::{load, mistakes, workbook};

/// The only mistake starts with its cell and what is underlined, and says that.
#[track_caller]
fn fails(name: &str, sheet: impl AsRef<[u8]>, place: &str, says: &str) {
    let said = mistakes(name, sheet);
    assert!(matches!(&said[..], [it] if it.starts_with(&format!("{place} |")) && it.contains(says)), "{said:#?}");
}

#[test]
fn an_error_names_the_file_the_tab_and_the_cell_and_points_inside_the_script() {
    let book = workbook(&[("Cards", "Id|||Script\n\n\n\n\n\njab")], |tab| tab.write(6, 3, "[DRAW: 1]\n  [DAMGE: 3]"));
    let all = load("cards.xlsx", book).unwrap_err();
    let at = all[0].location().unwrap();
    assert_eq!((at.file(), at.tab(), at.cell()), ("cards.xlsx", Some("Cards"), Some("D7".into())));
    assert_eq!((at.line(), at.column(), at.text()), (2, 4, "DAMGE"));
    let shown = "\
error: there is no command `DAMGE`
 --> cards.xlsx, tab `Cards`, cell D7
  |
2 |   [DAMGE: 3]
  |    ^^^^^
  |
  = help: did you mean `DAMAGE`?";
    assert_eq!(all.to_string(), shown);
}

#[test]
fn a_mistake_in_a_csv_file_has_its_cell() {
    for (sheet, place, says) in [
        ("Id,Scirpt\na,[DRAW: 1]\nb,[DRAW: 2]", "B1 Scirpt", "did you mean `Script`?"),
        ("Id,Cots.energy\na,1", "B1 Cots.energy", "did you mean `Cost.energy`?"),
        ("Id,Cost (energy)\na,1", "B1 Cost (energy)", "did you mean `Cost.energy`?"),
        ("Id,Artist\na,Kim", "B1 Artist", "`Data.Artist`"),
        ("Id,Cost.enrgy\na,1\nb,2", "B1 enrgy", "did you mean `energy`?"),
        ("Id,Response.Onn\na,X\nb,X", "B1 Onn", "did you mean `On`?"),
        ("Id,Tags.a\na,1", "B1 a", "`Tags` has no keys"),
        ("Id,Name,NAME\na,b,c", "C1 NAME", "the other is B1"),
        ("Idd,Name\na,b", "A1 Idd", "did you mean `Id`?"),
        ("Card ID;Name\na;b", "A1 Card ID", "did you mean `Id`?"),
        ("Name,Script\na,b", "A1 Name", "no `Id` column"),
        ("a,[DRAW: 1]\nId,Script\nb,", "A1 a", "above the header"),
        ("Id,Name\na,Hit, run\nb,x,y", "C2 run", "no header"),
        ("Id,Name\r\n\r\n\r\n,Jab", "B4 Jab", "no `Id`"),
        ("Id,Name\na,\"two\nlines\"\n\na,", "A4 a", "cards.csv, cell A2"),
        ("Id,Cost.energy\na,1\nTotal,1", "A3 Total", "sum up"),
        ("Id,Cost.energy\na,1\nSubtotal,1", "A3 Subtotal", "sum up"),
        ("Id,Name\nAttacks\na,Jab", "A2 Attacks", "a heading"),
        ("Name,Id,Tags\n#1 Fan,,cheer", "A2 #1 Fan", "no `Id`"),
        ("Card,Script\na,[DRAW: 1]", "A1 Card", "no `Id` column"),
        ("Id,Name\na,\"Jab\nb,Kick", "B2 \"Jab", "quote"),
        ("Id,# Notes\na,\"ask\nb,\"fine\"", "B2 \"ask", "quote"),
        ("Id,Name\na, \"Hit, run\"", "B2 \"Hit, run\"", "a space"),
        ("Id,Kind\na,Staus", "B2 Staus", "did you mean `Status`?"),
        ("Id,Kind,Health\na,Entity,3\nb,,3", "C3 Health", "not a property of Card"),
        ("Id,Kind\nA,Alias", "A2 A", "needs a `Script`"),
        ("Id,Cost\na,2", "B2 2", "`Cost.energy`"),
        ("Id,Cost.energy\na,\"1,000\"", "B2 1,000", "write `1000` or `1`"),
        ("Id;Cost.energy\na;1.500", "B2 1.500", "write `1500` or `1.5`"),
        ("Id,Data.at\na,\"3,4\"", "B2 3,4", "two ways"),
        ("Id,Data.code\na,1.23457E+11", "B2 1.23457E+11", "dropped digits"),
        ("Id,Numbers.n,Script\na,#DIV/0!,[DRAW: n]", "B2 #DIV/0!", "formula"),
        ("Id\n#REF!", "A2 #REF!", "formula"),
        ("Id,NotRandom\na,maybe", "B2 maybe", "`true` or `false`"),
        ("Id,Script\na,'x[DRAW: 1]", "B2 'x", "outside"),
        ("Id,Triggers\na,\"On: CardMoved, Script: '\\t[DRAW: \"\"x\"\"][DRWA: 1]\"", "B2 '", "never closed"),
        ("Id,Triggers\na,\"On: CardMoved, Script: '\\t\\t[DRWA: 1]'\"", "B2 DRWA", "`DRAW`"),
    ] {
        println!("{sheet}");
        fails("cards.csv", sheet, place, says);
    }
    assert!(mistakes("a.csv", "")[0].contains("it has no `Id` column"));
    assert!(mistakes("a.csv", b"Id\n\xe9")[0].contains("UTF-8"));
}

#[test]
fn the_zero_that_a_library_stores_for_a_formula_is_no_value() {
    let book = workbook(&[("Cards", "Id|Cost.energy\njab")], |tab| tab.write(1, 1, Formula::new("=2*3")));
    fails("cards.xlsx", &book, "B2 =…", "no stored value");
    let calculated = rewritten(&book, "xl/workbook.xml", |it| it.replace(r#"fullCalcOnLoad="1""#, ""));
    super::reads_as("cards.xlsx", calculated, "Card(jab, {Cost: {energy: 0}})");
}

#[test]
fn a_date_in_a_csv_file_is_an_error_but_an_expression_is_none() {
    for date in [
        "02-Jan",
        "2-Jan-24",
        "Jan-24",
        "1/2/2024",
        "1/2/24",
        "01.02.24",
        "2024-01-02",
        "02. Mär",
        "1:30",
        "1/2/2024 0:00",
    ] {
        for header in ["Id", "Id,Name", "Id,Cost.energy"] {
            let (row, cell) = if header == "Id" { ("", "A2") } else { ("a,", "B2") };
            fails("a.csv", format!("{header}\n{row}{date}"), &format!("{cell} {date}"), "into a date");
        }
    }
    load("a.csv", "Id,Name,Cost.energy\na,May Day 2,4/2\nb,'02-Jan,3-1\nc,March 3,8/2/2").unwrap();
}

#[test]
fn what_a_spreadsheet_has_done_to_a_cell_is_named() {
    let tabs = [("Cards", "Id|Name\njab\nkick")];
    let (date, day) = (ExcelDateTime::from_ymd(2024, 1, 2).unwrap(), Format::new().set_num_format("d-mmm"));
    fails("a.xlsx", workbook(&tabs, |it| it.write_with_format(1, 1, &date, &day)), "B2 2024-01-02", "into a date");
    let clock = Format::new().set_num_format("[h]:mm");
    fails("a.xlsx", workbook(&tabs, |it| it.write_with_format(1, 1, 0.0625, &clock)), "B2 01:30", "a time");
    fails("a.xlsx", workbook(&tabs, |it| it.write(1, 1, 1e17)), "B2 1e17", "dropped digits");
    fails("a.xlsx", workbook(&tabs, |it| it.merge_range(1, 1, 2, 1, "Hit", &Format::new())), "B2 Hit", "merged");
    let formula = |result| workbook(&tabs, |it| it.write(1, 1, Formula::new("=Z9").set_result(result)));
    fails("a.xlsx", formula("#REF!"), "B2 #REF!", "formula");
    let unsaved = rewritten(&formula("77"), "sheet1.xml", |xml| xml.replace("<v>77</v>", ""));
    fails("a.xlsx", unsaved, "B2 =…", "no stored value");
    fails("a.xlsx", workbook(&[tabs[0], ("More", "Ib|Script\nwait")], |it| Ok(it)), "A1 Ib", "did you mean `Id`?");
}

#[test]
fn a_percentage_is_not_read_as_its_share() {
    let book = |format: &str| {
        let format = Format::new().set_num_format(format);
        let sheet = "Id|Numbers.odds|Script\njab||[CHANCE: odds][DRAW: 1]";
        workbook(&[("Cards", sheet)], |tab| tab.write_with_format(1, 1, 0.07, &format))
    };
    let csv = "Id,Numbers.odds,Script\njab,7%,[CHANCE: odds][DRAW: 1]".into();
    for (name, sheet) in [("a.csv", csv), ("a.xlsx", book("0%")), ("a.xlsx", book("0.0 %"))] {
        let said = mistakes(name, sheet);
        assert!(said[0].contains("7%") && said[0].contains("a percentage could mean either"), "{said:?}");
    }
    // A sign in quotes scales nothing.
    load("a.xlsx", book("0.00\"%\"")).unwrap();
}
