//! A pack's Fluent files.

use cardscript::command::{ActsOn, GameValue, Next, Param, Spec};
use cardscript::{CardKind, Content, ContentBuilder};

const PACK: &str = "Status(poison); Card(nettle, {Script: '[APPLY: 2 poison FOE][DRAW: 1]'})";

fn with(files: &[(&str, &str)]) -> Content {
    Content::builder().load_from(&[&[("pack.hex", PACK)], files].concat()[..]).unwrap()
}

/// Each card's name and text.
fn cards(content: &Content, tag: &str) -> String {
    let language = content.language(tag).unwrap();
    let words = content.in_language(&language);
    let line = |card: CardKind| format!("{}: {}", words.name(card), words.card_text(card));
    content.all().into_iter().map(line).collect::<Vec<_>>().join("\n")
}

fn warnings(content: &Content) -> Vec<String> {
    content.warnings().iter().chain(&content.translation_mistakes()).map(|it| it.message().to_owned()).collect()
}

#[test]
fn the_manuals_translations_read_as_it_says() {
    let page = include_str!("../../docs/languages.md").replace("\r\n", "\n");
    let block = |fence: &str| page.split("```").find_map(|it| it.strip_prefix(fence)?.strip_prefix('\n')).unwrap();
    for tag in ["de", "fr"] {
        let files = [("pack.hex", block("hex")), (&format!("{tag}.ftl"), block(&format!("ftl {tag}")))];
        let content = Content::builder().load_from(&files[..]).unwrap();
        assert_eq!(cards(&content, tag), block(&format!("text {tag}")).trim_end());
        assert_eq!(warnings(&content), [""; 0]);
    }
}

#[test]
fn a_file_as_people_save_and_name_it_reads_the_same() {
    let clean = "status-poison = Gift\ncard-nettle = Nessel\n";
    let (windows, capitals) =
        (format!("\u{feff}\r\n{}", clean.replace('\n', " \r\n\r\n")), clean.replace("card-n", "Card-N"));
    let (old_mac, typed) =
        (clean.replace('\n', "\r"), "status-poison\t=\tGift\ncard-nettle\u{a0}= Nessel\n\t.plural = N");
    let names = ["de.ftl", "DE.FTL", "cards.de.ftl", "de/cards.ftl", "text/de/ui.ftl"].map(|name| (name, clean));
    for file in names.into_iter().chain([
        ("de.ftl", &*windows),
        ("de.ftl", &*capitals),
        ("de.ftl", clean.trim_end()),
        ("de.ftl", &*old_mac),
        ("de.ftl", typed),
    ]) {
        let content = with(&[file]);
        assert_eq!(cards(&content, "de"), "Nessel: Verursache 2 Gift. Ziehe eine Karte.", "{file:?}");
        assert_eq!(warnings(&content), [""; 0], "{file:?}");
    }
}

#[test]
fn what_is_missing_falls_back_to_the_wider_language_and_then_to_english() {
    let content = with(&[
        ("de.ftl", "status-poison = Gift\ncard-nettle = Nessel"),
        ("de-AT.ftl", "card-nettle = Brennnessel"),
        ("zh-CN.ftl", "status-poison = 毒"),
        ("fr.ftl", "command-draw = piochez { $n }"),
        ("en.ftl", "command-applystatuseffectstacks = inflict { $n } { $who }"),
    ]);
    assert_eq!(cards(&content, "de-AT"), "Brennnessel: Verursache 2 Gift. Ziehe eine Karte.");
    assert_eq!(cards(&content, "zh-CN"), "Nettle: 施加2层毒。抽一张牌。");
    assert_eq!(cards(&content, "fr"), "Nettle: Inflict 2 Poison. Piochez a card.");
    assert_eq!(content.card_text(content.find("nettle").unwrap()).as_str(), "Inflict 2 Poison. Draw a card.");
    assert_eq!(content.untranslated("zh-CN").unwrap().ids(), ["card-nettle"]);
}

#[test]
fn a_slot_chooses_by_the_languages_plural_rules() {
    let polish = "command-draw = dobierz { $n }\nnoun-card = karta\ncounted = { $amount } { $amount ->
        [few] { $noun-few }\n *[many] { $noun-many }\n }\nnoun-card = kartę\n .few = karty\n .many = kart";
    let content = with(&[("pl.ftl", polish)]);
    let language = content.language("pl").unwrap();
    let text = content.parse("[DRAW: 2][DRAW: 5][DRAW: 22]").unwrap().in_language(&language).text();
    assert_eq!(text.as_str(), "Dobierz 2 karty. Dobierz 5 kart. Dobierz 22 karty.");
}

#[test]
fn a_translators_first_file_lacks_nothing_and_has_no_mistake() {
    for pack in ["content/starter", "content/duel", "tests/fixtures/pack.hex"] {
        let content = Content::builder().load(pack).unwrap();
        let definitions = cardscript::formats::to_bytes(cardscript::formats::Format::Hex, &content.definitions());
        let (definitions, file) =
            (String::from_utf8(definitions.unwrap()).unwrap(), content.untranslated("fr").unwrap());
        let files = [("pack.hex", &*definitions), ("fr.ftl", &file.to_string())];
        let content = Content::builder().load_from(&files[..]).unwrap();
        assert_eq!(content.untranslated("fr").unwrap().ids(), [""; 0]);
        assert_eq!(content.translation_mistakes(), [], "{pack}");
        assert!(cards(&content, "fr").len() > 100);
    }
}

#[test]
fn a_translators_first_file_changes_no_name_or_written_text() {
    let pack = format!(
        "Resource(coin, {{Plural: Coins}}); Zone(lane); Card(knife); Card(void, {{Name: 'The Void'}})
        Alias(V, [n1, größe], '[DRAW: $größe][HEAL: $n1]', {{Text: 'V {{1}} {{n1}} {{größe}}'}})
        Card(a, {{Script: '[GENERATECARD: knife 2][MOVE: lane][GENERATECARD: void][ADD][GAIN: 1 coin][GAIN: 2 coin]'}})
        Card(b, {{Script: '[V: 5 6]'}}); Card(c, {{Script: '[DRAW: 1][HEAL: 2]', Text: '{{1}} {}'}})",
        "{G}".repeat(20)
    );
    let load = |french: &str| Content::builder().load_from(&[("pack.hex", &*pack), ("fr.ftl", french)][..]).unwrap();
    let file = load("").untranslated("fr").unwrap().to_string();
    assert_eq!(cards(&load(&file), "fr"), cards(&load(""), "en"));
    assert_eq!(load(&file).translation_mistakes(), []);
    assert_eq!(load("card-c-text = {2} {1}").translation_mistakes(), []);
    assert_eq!(load("card-c-text = {3} {1}").translation_mistakes()[0].message(), "`card-c-text` has no slot `$n3`");
}

fn with_own_words() -> ContentBuilder {
    let command = |name| Spec::new(name).param(Param::amount("n")).acts_on(ActsOn::Target).result("berries thrown");
    let pelt =
        command("PELT").text_if("self", |it| it.is_on_me(), "Eat {n a berry}").text("Throw {n a berry} {at who}");
    let hum = command("HUM").text_with(|it| if it.is_negative(0) { "Hush {-n}" } else { "Hum {n}" });
    let twice = GameValue::new("TWICE", |it| it.argument(0)).arguments(1).text("twice {0}");
    Content::builder().command(pelt.handler(|_| Next::Done(0))).command(hum.handler(|_| Next::Done(0))).value(twice)
}

#[test]
fn a_games_own_commands_are_translated_like_the_standard_ones() {
    let pack = ("pack.hex", "Card(c, {Script: '[PELT: 1 RANDOMFOE][PELT: 2 SELF][DRAW: TWICE(RESULT)][HUM: 3 SELF]'})");
    let lacking = with_own_words().load_from(&[pack][..]).unwrap().untranslated("de").unwrap();
    let hum = lacking.ids().last().unwrap();
    let wanted =
        ["card-c", "command-pelt", "noun-berry", "command-pelt-self", "result-berries-thrown", "value-twice", hum];
    assert_eq!(lacking.ids(), wanted);
    let german = format!(
        "command-pelt = {{ $n-accusative }} auf {{ $who-accusative }}\n .verb = {{ de-werfen }}
command-pelt-self = {{ $n-accusative }}\n .verb = iss\nnoun-berry = Beere\n .gender = feminine\n .plural = Beeren
result-berries-thrown = Beerenzahl\n .gender = feminine
value-twice = 2 × {{ $n0-dative }}\n{hum} = {{ $n }}\n .verb = summe"
    );
    let content = with_own_words().load_from(&[pack, ("de.ftl", &german)][..]).unwrap();
    assert_eq!(
        cards(&content, "de"),
        "C: Wirf eine Beere auf einen zufälligen Gegner. Iss 2 Beeren. Ziehe Karten in Höhe von 2 × der Beerenzahl. \
         Summe 3."
    );
    assert_eq!(warnings(&content), [""; 0]);
}

#[test]
fn each_mistake_is_a_warning_that_names_its_cause() {
    for (file, text, cause) in [
        ("words.ftl", "a = b", "neither its name nor its folder's is a language"),
        ("de.ftl", "card-nettle Nessel", "this message is passed over"),
        ("de.ftl", "card-netle = Nessel", "`card-netle` names nothing in the pack"),
        ("de.ftl", "card-nettle = a\ncard-nettle = b", "`card-nettle` is given twice"),
        ("de.ftl", "card-nettle = a\n .plurl = b", "`plurl` is a form that no message asks for"),
        ("de.ftl", "command-draw = eine Karte", "leaves out `$n`"),
        ("de.ftl", "command-draw = { $n } { $cards }", "has no slot `$cards`"),
        ("de.ftl", "card-nettle = { card-nettle }", "refers to itself"),
        ("de.ftl", "status-poison = { gift }", "`gift` is no message"),
        ("de.ftl", "command-draw = { NUMBER($n) }", "there are no functions"),
        ("de.ftl", &format!("a = {}", "{".repeat(60_000)), "nest at most 32 deep"),
        ("de.ftl", &format!("a = {}", "b".repeat(70_000)), "at most 64 KiB"),
        ("de.ftl", "a = { 99999999999999999999999 ->\n [one] b\n *[other] c\n }", "at most 10 digits"),
    ] {
        let content = with(&[(file, text)]);
        assert!(matches!(&warnings(&content)[..], [only] if only.contains(cause)), "{cause}: {:?}", warnings(&content));
        assert!(cards(&content, "de").contains('2'), "{cause}");
    }
}

#[test]
fn a_translation_that_doubles_or_goes_round_ends_in_bounds() {
    let doubling: String = (0..60).map(|n| format!("m{n} = {{ m{0} }}{{ m{0} }}\n", n + 1)).collect();
    for text in [
        "sentences = { $first }{ $first }{ $next }{ $next }".to_owned(),
        "sentence = { sentence }{ $body }".to_owned(),
        "noun-card = a\n .gender = { $noun-gender }{ noun-card.gender }".to_owned(),
        format!("sentence = {{ m0 }}\n{doubling}m60 = ha"),
    ] {
        let content = with(&[("de.ftl", &text)]);
        let (script, language) =
            (content.parse(&"[DRAW: 1][HEAL: 1]".repeat(40)).unwrap(), content.language("de").unwrap());
        let length = script.in_language(&language).text().as_str().len();
        assert!((1..1 << 20).contains(&length), "{length} for {text}");
        assert!(warnings(&content).len() < 5);
    }
}

proptest::proptest! {
    #![proptest_config(crate::save_support::seeded(300))]

    #[test]
    fn any_file_loads_and_leaves_every_text_with_words(text in SCRAPS) {
        let content = with(&[("de.ftl", &text)]);
        proptest::prop_assert!(cards(&content, "de").contains(':') && warnings(&content).len() <= 400);
    }
}

const SCRAPS: &str = "((\n|\r|\n |\n\t)(a|sentence|noun-card|-t|\\.plural|\\*?\\[(one|b)\\]|\\}|#)[ \u{a0}]?=?\
    ( |é|\\{|\\}|\"|\\(|\\{ (\\$noun|\\$body-same-is|a|-t|1|\"\\{\") (\\}|->)){0,4}){0,8}";
