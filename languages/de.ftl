### German. Machine-translated: a model wrote this, and no native speaker has reviewed it.
###
### A noun has a `.gender`: masculine, feminine, neuter, or plural for one that has no singular. It gives `.plural`,
### `.genitive`, `.dative-plural` and so on where they differ. `.class = auf` marks a zone that cards lie on, not in.
### A deed is its objects, with its `.verb` and any separable `.particle` apart, so that a clause can order them.

## Grammar

# The definite article.
de-der =
    { $number ->
        [plural] { de-der-pl }
       *[singular] { $noun-gender ->
            [masculine] { de-der-m }
            [feminine] { de-der-f }
            [plural] { de-der-pl }
           *[neuter] { de-der-n }
        }
    }
de-der-m =
    { $case ->
        [accusative] den
        [dative] dem
        [genitive] des
       *[nominative] der
    }
de-der-f =
    { $case ->
        [dative] der
        [genitive] der
       *[nominative] die
    }
de-der-n =
    { $case ->
        [dative] dem
        [genitive] des
       *[nominative] das
    }
de-der-pl =
    { $case ->
        [dative] den
        [genitive] der
       *[nominative] die
    }
# The ending of "dieser" and "jeder".
de-dieser =
    { $number ->
        [plural] { de-dieser-pl }
       *[singular] { $noun-gender ->
            [masculine] { de-dieser-m }
            [feminine] { de-dieser-f }
            [plural] { de-dieser-pl }
           *[neuter] { de-dieser-n }
        }
    }
de-dieser-m =
    { $case ->
        [accusative] en
        [dative] em
        [genitive] es
       *[nominative] er
    }
de-dieser-f =
    { $case ->
        [dative] er
        [genitive] er
       *[nominative] e
    }
de-dieser-n =
    { $case ->
        [dative] em
       *[nominative] es
    }
de-dieser-pl =
    { $case ->
        [dative] en
        [genitive] er
       *[nominative] e
    }
# The ending of "ein", "kein" and "dein".
de-ein =
    { $number ->
        [plural] { de-ein-pl }
       *[singular] { $noun-gender ->
            [masculine] { de-ein-m }
            [feminine] { de-ein-f }
            [plural] { de-ein-pl }
           *[neuter] { de-ein-n }
        }
    }
de-ein-m =
    { $case ->
        [accusative] en
        [dative] em
        [genitive] es
       *[nominative] {""}
    }
de-ein-f = { de-dieser-f }
de-ein-n =
    { $case ->
        [dative] em
        [genitive] es
       *[nominative] {""}
    }
de-ein-pl = { de-dieser-pl }
# An adjective's ending after the definite article.
de-weak =
    { $number ->
        [plural] { de-weak-pl }
       *[singular] { $noun-gender ->
            [masculine] { de-weak-m }
            [feminine] { de-weak-f }
            [plural] { de-weak-pl }
           *[neuter] { de-weak-n }
        }
    }
de-weak-m =
    { $case ->
        [accusative] en
        [dative] en
        [genitive] en
       *[nominative] e
    }
de-weak-f =
    { $case ->
        [dative] en
        [genitive] en
       *[nominative] e
    }
de-weak-n = { de-weak-f }
de-weak-pl = en
# An adjective's ending after anything.
de-adj =
    { $number ->
        [plural] { de-adj-pl }
       *[singular] { $noun-gender ->
            [masculine] { de-adj-m }
            [feminine] { de-adj-f }
            [plural] { de-adj-pl }
           *[neuter] { de-adj-n }
        }
    }
de-adj-m =
    { $declension ->
        [weak] { de-weak-m }
        [mixed] { de-mixed-m }
       *[strong] { de-strong-m }
    }
de-adj-f =
    { $declension ->
        [weak] { de-weak-f }
        [mixed] { de-weak-f }
       *[strong] { de-dieser-f }
    }
de-adj-n =
    { $declension ->
        [weak] { de-weak-n }
        [mixed] { de-mixed-n }
       *[strong] { de-strong-n }
    }
de-adj-pl =
    { $declension ->
        [weak] en
        [mixed] en
       *[strong] { de-dieser-pl }
    }
de-mixed-m =
    { $case ->
        [accusative] en
        [dative] en
        [genitive] en
       *[nominative] er
    }
de-mixed-n =
    { $case ->
        [dative] en
        [genitive] en
       *[nominative] es
    }
de-strong-m =
    { $case ->
        [accusative] en
        [dative] em
        [genitive] en
       *[nominative] er
    }
de-strong-n =
    { $case ->
        [dative] em
        [genitive] en
       *[nominative] es
    }
# The endings of a regular verb, and of one whose stem ends in d or t.
de-e =
    { $person ->
        [du] st
        [er] t
        [sie] en
        [infinitive] en
       *[order] e
    }
de-et =
    { $person ->
        [du] est
        [er] et
        [sie] en
        [infinitive] en
       *[order] e
    }
de-sein =
    { $person ->
        [du] bist
        [er] ist
        [sie] sind
        [infinitive] sein
       *[order] sei
    }
de-haben =
    { $person ->
        [du] hast
        [er] hat
        [sie] haben
        [infinitive] haben
       *[order] habe
    }
de-werden =
    { $person ->
        [du] wirst
        [er] wird
        [sie] werden
        [infinitive] werden
       *[order] werde
    }
de-wuerden =
    { $person ->
        [du] würdest
        [er] würde
        [sie] würden
        [infinitive] würden
       *[order] würde
    }
de-koennen =
    { $person ->
        [du] kannst
        [er] kann
        [sie] können
        [infinitive] können
       *[order] kann
    }
de-erhalten =
    { $person ->
        [du] erhältst
        [er] erhält
        [sie] erhalten
        [infinitive] erhalten
       *[order] erhalte
    }
de-nehmen =
    { $person ->
        [du] nimmst
        [er] nimmt
        [sie] nehmen
        [infinitive] nehmen
       *[order] nimm
    }
de-werfen =
    { $person ->
        [du] wirfst
        [er] wirft
        [sie] werfen
        [infinitive] werfen
       *[order] wirf
    }
de-sterben =
    { $person ->
        [du] stirbst
        [er] stirbt
        [sie] sterben
        [infinitive] sterben
       *[order] stirb
    }
de-geben =
    { $person ->
        [du] gibst
        [er] gibt
        [sie] geben
        [infinitive] geben
       *[order] gib
    }
de-lassen =
    { $person ->
        [du] verlässt
        [er] verlässt
        [sie] verlassen
        [infinitive] verlassen
       *[order] verlasse
    }
# The endings of a verb in -ern.
de-n =
    { $person ->
        [du] st
        [er] t
        [sie] n
        [infinitive] n
       *[order] e
    }
de-verdoppeln =
    { $person ->
        [du] verdoppelst
        [er] verdoppelt
        [sie] verdoppeln
        [infinitive] verdoppeln
       *[order] verdopple
    }
de-verwandeln =
    { $person ->
        [du] verwandelst
        [er] verwandelt
        [sie] verwandeln
        [infinitive] verwandeln
       *[order] verwandle
    }
# The endings of a verb whose stem ends in s or z.
de-z =
    { $person ->
        [du] t
        [er] t
        [sie] en
        [infinitive] en
       *[order] e
    }
# The verb that agrees with the subject.
de-verb =
    { $subject-is ->
        [you] { $deed-verb-du }
       *[other] { $subject-count ->
            [1] { $deed-verb-er }
           *[other] { $deed-verb-sie }
        }
    }
de-can =
    { $subject-is ->
        [you] kannst
       *[other] kann
    }
de-of-owner =
    { $owner-article ->
        [declined] { $owner-genitive }
       *[other] von { $owner-dative }
    }
de-of-others =
    { $others-article ->
        [declined] { $others-genitive }
       *[other] von { $others-dative }
    }
de-in =
    { $place-class ->
        [auf] auf
       *[in] in
    }
de-into-zone =
    { $zone-class ->
        [auf] auf
       *[in] in
    } { $zone-accusative }
# The forms of a relative pronoun go by words that `narrowed` hands down.
de-which =
    { $gender ->
        [masculine] der
        [feminine] die
        [plural] die
       *[neuter] das
    }
de-measure =
    { $measure-is ->
        [value-of] für { $measure }
       *[other] an { $measure-dative-plural }
    }
# A measure with "höchst" or "niedrigst" before it, as the main noun. `de-end` is the ending of that word.
de-end =
    { $measure-is ->
        [noun-cost] { de-der-pl }
        [noun-position] { de-der-f }
        [noun-score] { de-der-f }
       *[other] { de-der-m }
    }
de-ended =
    { $measure-is ->
        [noun-cost] en Kosten
        [noun-position] { de-weak-f } Position
        [noun-score] { de-weak-f } Punktzahl
       *[other] { de-weak-m } { $case ->
            [genitive] Werts
           *[other] Wert
        } { de-measure }
    }
de-measure-gender =
    { $measure-is ->
        [noun-cost] plural
       *[other] masculine
    }

## Nouns

# `tagged` knows this noun by its count, the one trait that a card's name does not inherit.
noun-card = Karte
    .gender = feminine
    .plural = Karten
    .count = card
noun-character = Charakter
    .gender = masculine
    .genitive = Charakters
    .plural = Charaktere
    .dative-plural = Charakteren
noun-foe = Gegner
    .gender = masculine
    .genitive = Gegners
    .plural = Gegner
    .dative-plural = Gegnern
noun-ally = Verbündet{ de-adj-m }
    .gender = masculine
    .plural = Verbündet{ de-adj-pl }
noun-minion = Diener
    .gender = masculine
    .genitive = Dieners
    .plural = Diener
    .dative-plural = Dienern
noun-player = Spieler
    .gender = masculine
    .genitive = Spielers
    .plural = Spieler
    .dative-plural = Spielern
noun-one = Charakter
    .gender = masculine
    .genitive = Charakters
noun-target = Ziel
    .gender = neuter
    .genitive = Ziels
noun-first-target = erst{ de-weak-n } Ziel
    .gender = neuter
    .genitive = ersten Ziels
noun-cards-target = Ziel der Karte
    .gender = neuter
    .genitive = Ziels der Karte
noun-causing-card = verursachend{ de-weak-f } Karte
    .gender = feminine
noun-source = Quelle
    .gender = feminine
noun-attacker = Angreifer
    .gender = masculine
    .genitive = Angreifers
noun-summoner = Beschwörer
    .gender = masculine
    .genitive = Beschwörers
noun-killer = Bezwinger
    .gender = masculine
    .genitive = Bezwingers
noun-leader = Anführer
    .gender = masculine
    .genitive = Anführers
    .plural = Anführer
    .dative-plural = Anführern
noun-holder = Träger
    .gender = masculine
    .genitive = Trägers
noun-owner = Besitzer
    .gender = masculine
    .genitive = Besitzers
    .plural = Besitzer
    .dative-plural = Besitzern
noun-chooser = Wählend{ de-weak-m }
    .gender = masculine
noun-neighbour = Nachbar
    .gender = masculine
    .plural = Nachbarn
noun-table = Tisch
    .gender = masculine
    .genitive = Tisches
noun-ability = Fähigkeit
    .gender = feminine
    .plural = Fähigkeiten
noun-abilitys-target = Ziel der Fähigkeit
    .gender = neuter
    .genitive = Ziels der Fähigkeit
noun-abilitys-card = Karte der Fähigkeit
    .gender = feminine
noun-card-being-played = gerade gespielt{ de-weak-f } Karte
    .gender = feminine
noun-option = Option
    .gender = feminine
    .plural = Optionen
noun-empty-pile = leer{ de-adj-m } Stapel
    .gender = masculine
    .plural = leer{ de-adj-pl } Stapel
noun-name = Name
    .gender = masculine
noun-position = Position
    .gender = feminine
noun-score = Punktzahl
    .gender = feminine
noun-turn = Zug
    .gender = masculine
    .genitive = Zuges
noun-move = Aktion
    .gender = feminine
noun-effect = Effekt
    .gender = masculine
    .genitive = Effekts
noun-damage = Schaden
    .gender = masculine
    .genitive = Schadens
noun-cost = Kosten
    .gender = plural
noun-status = Status
    .gender = masculine
noun-resource = Ressource
    .gender = feminine
noun-tag = Typ
    .gender = masculine
noun-link = Verbindung
    .gender = feminine
noun-links = Verbindungen
    .gender = plural
noun-zone = Zone
    .gender = feminine
    .class = in
noun-health = Leben
    .gender = neuter
    .genitive = Lebens
    .class = health
noun-max-health = Maximalleben
    .gender = neuter
    .genitive = Maximallebens
noun-deck = Deck
    .gender = neuter
    .genitive = Decks
    .plural = Decks
noun-hand = Hand
    .gender = feminine
    .plural = Hände
    .dative-plural = Händen
    .class = auf
    .article = hand
noun-discard-pile = Ablagestapel
    .gender = masculine
    .genitive = Ablagestapels
    .plural = Ablagestapel
    .dative-plural = Ablagestapeln
    .class = auf
noun-exile-pile = Exilstapel
    .gender = masculine
    .genitive = Exilstapels
    .plural = Exilstapel
    .dative-plural = Exilstapeln
    .class = auf
noun-play-area = Spielbereich
    .gender = masculine
    .genitive = Spielbereichs
    .plural = Spielbereiche
    .dative-plural = Spielbereichen
noun-copy = Kopie
    .gender = feminine
    .plural = Kopien
noun-amount = Menge
    .gender = feminine
noun-amount-gained = erhalten{ de-weak-f } Menge
    .gender = feminine
noun-amount-lost = verloren{ de-weak-f } Menge
    .gender = feminine
noun-cost-paid = bezahlten Kosten
    .gender = plural
noun-damage-dealt = zugefügt{ de-weak-m } Schaden
    .gender = masculine
    .genitive = zugefügten Schadens
noun-healing = Heilung
    .gender = feminine
noun-health-lost = verloren{ de-weak-n } Leben
    .gender = neuter
    .genitive = verlorenen Lebens
noun-loss = Verlust
    .gender = masculine
    .genitive = Verlusts
noun-last-amount = Menge des letzten Effekts
    .gender = feminine
noun-round-number = Rundenzahl
    .gender = feminine
noun-stacks = Stapelzahl
    .gender = feminine
noun-value = Wert
    .gender = masculine
    .genitive = Werts
noun-usual-amount = üblich{ de-weak-f } Menge
    .gender = feminine
noun-usual-cost = üblichen Kosten
    .gender = plural
noun-usual-playability = üblich{ de-weak-f } Spielbarkeit
    .gender = feminine
noun-usual-permission = üblich{ de-weak-f } Erlaubnis
    .gender = feminine

## Adjectives

adjective-random = zufällig{ de-adj } { $noun-same }
adjective-different = verschieden{ de-adj } { $noun-same }
adjective-other = ander{ de-adj } { $noun-same }
adjective-enemy = gegnerisch{ de-adj } { $noun-same }
adjective-allied = verbündet{ de-adj } { $noun-same }
adjective-drawn = gezogen{ de-adj } { $noun-same }
adjective-selected = gewählt{ de-adj } { $noun-same }
adjective-created = erzeugt{ de-adj } { $noun-same }
adjective-unblocked = ungeblockt{ de-adj } { $noun-same }
adjective-next = nächst{ de-adj } { $noun-same }
adjective-following = nächst{ de-adj } { $noun-same }
adjective-previous = vorherig{ de-adj } { $noun-same }
adjective-active = aktiv{ de-adj } { $noun-same }
adjective-fallen = gefallen{ de-adj } { $noun-same }
adjective-remaining = übrig{ de-adj } { $noun-same }
adjective-playable = spielbar{ de-adj } { $noun-same }
adjective-upgradable = verbesserbar{ de-adj } { $noun-same }
adjective-top = oberst{ de-adj } { $noun-same }
adjective-oldest = ältest{ de-adj } { $noun-same }
adjective-first = erst{ de-adj } { $noun-same }
    .lone =
        { $noun-is ->
            [noun-card] erst{ de-adj }
           *[other] erst{ de-adj } { $noun-same }
        }
adjective-bottom = unterst{ de-adj } { $noun-same }
adjective-newest = neuest{ de-adj } { $noun-same }
adjective-last = letzt{ de-adj } { $noun-same }
ordinal-first = erst{ de-adj } { $noun-same }
ordinal-last = letzt{ de-adj } { $noun-same }
# A tag may give `.compound`, its form at the start of a longer word.
tagged =
    { $noun-is ->
        [adjective-enemy] { $noun-same } ({ $tag })
        [adjective-allied] { $noun-same } ({ $tag })
        [non] { $noun-same } ({ $tag })
        [noun-damage] { $tag-compound }{ $case ->
            [genitive] schadens
           *[other] schaden
        }
        [noun-move] { $tag-compound }aktion
        [noun-effect] { $tag-compound }{ $case ->
            [genitive] effekts
           *[other] effekt
        }
       *[other] { $noun-count ->
            [card] { $tag-compound }{ $number ->
                [plural] karten
               *[singular] karte
            }
           *[other] { $tag-compound }-{ $noun-same }
        }
    }
non =
    { $noun-is ->
        [noun-card] Nicht-{ $tag-compound }-{ $noun-same }
       *[other] { $noun-same } (nicht vom Typ { $tag })
    }
its-own = { $noun-same } (aus Sicht des Handelnden)
tags = { $first } und { $next }

## Determiners and pronouns

# `.article = declined` marks a phrase that can show the genitive. `.alone` and `.lone` leave out "Karte".
a = ein{ de-ein } { $noun-same-mixed }
    .alone =
        { $noun-is ->
            [noun-card] ein{ de-dieser }
           *[other] ein{ de-ein } { $noun-same-mixed }
        }
    .article = declined
the = { de-der } { $noun-same-weak }
    .article = declined
this = dies{ de-dieser } { $noun-same-weak }
    .article = declined
that = jen{ de-dieser } { $noun-same-weak }
    .article = declined
all = all{ de-dieser-pl } { $noun-same-weak-plural }
    .gender = plural
    .article = declined
each = jed{ de-dieser } { $noun-same-weak }
    .article = declined
each-value = jeden Wert an { $noun-dative }
a-value = { a }
    .article = declined
any = mindestens { a }
no = kein{ de-ein } { $noun-same-mixed }
plural = { $noun-same-plural }
    .gender = plural
one-of = ein{ de-dieser } { de-of-others }
first-of = { de-der } erst{ de-weak } { de-of-others }
each-of = jed{ de-dieser } { de-of-others }
    .article = declined
any-of = mindestens { one-of }
none-of = kein{ de-dieser } { de-of-others }
each-one = { de-der } jeweilig{ de-weak }
everyone = jed{ de-dieser-m } Charakter
    .genitive = jedes Charakters
    .article = declined
    .gender = masculine
anyone = ein{ de-ein-m } beliebig{ de-mixed-m } Charakter
    .gender = masculine
any-counter = einen Status oder eine Ressource
those-summoned = { de-der-pl } Beschworenen
    .article = declined
    .gender = plural
all-these = { $first-same } und { $next-same }
    .gender = plural
you = du
    .accusative = dich
    .dative = dir
it =
    { $noun-gender ->
        [masculine] er
        [feminine] sie
       *[neuter] es
    }
    .accusative =
        { $noun-gender ->
            [masculine] ihn
            [feminine] sie
           *[neuter] es
        }
    .dative =
        { $noun-gender ->
            [feminine] ihr
           *[other] ihm
        }
    .article = none
them = sie
    .article = none
    .dative = ihnen
    .gender = plural

## Owners and places

whose =
    { $owner-is ->
        [you] dein{ de-ein } { $noun-same-mixed }
        [it] { $owner-gender ->
            [feminine] ihr
           *[other] sein
        }{ de-ein } { $noun-same-mixed }
        [them] ihr{ de-ein } { $noun-same-mixed }
        [each-one] { de-der } jeweilig{ de-weak } { $noun-same-weak }
       *[other] { the-of }
    }
    .article =
        { $noun-article ->
            [hand] { $owner-is ->
                [you] your-hand
               *[other] declined
            }
           *[other] declined
        }
the-of = { de-der } { $noun-same-weak } { de-of-owner }
    .article = declined
total = { de-der } gesamt{ de-weak } { $noun-same-weak } { de-of-owner }
in-place = { $noun-same } { de-in } { $place-dative }
from-place =
    { $noun-same } { $place-class ->
        [auf] von
       *[in] aus
    } { $place-dative }
of-place =
    { $place-gender ->
        [plural] { $noun-same-lone }
       *[other] { $noun-same }
    } { $place-genitive }
from-among =
    { $place-gender ->
        [plural] { $noun-same-alone } { $place-article ->
            [declined] { $place-genitive }
           *[other] von { $place-dative }
        }
       *[other] { $noun-same } von { $place-dative }
    }
among = { $noun-same } unter { $others-dative }
together = { $noun-same } zusammengenommen
or-place = { $noun-same } oder { $other-dative }
with-highest =
    { $noun-same } mit { $measure-is ->
        [noun-cost] den höchsten Kosten
        [noun-position] der höchsten Position
        [noun-score] der höchsten Punktzahl
       *[other] { $measure-class ->
            [health] dem meisten Leben
           *[other] dem höchsten Wert { de-measure }
        }
    }
with-lowest =
    { $noun-same } mit { $measure-is ->
        [noun-cost] den niedrigsten Kosten
        [noun-position] der niedrigsten Position
        [noun-score] der niedrigsten Punktzahl
       *[other] { $measure-class ->
            [health] dem wenigsten Leben
           *[other] dem niedrigsten Wert { de-measure }
        }
    }
ranked-highest = { with-highest }
ranked-lowest = { with-lowest }
sorted-by = aufsteigend nach { $measure-dative }
first-of-each = pro { $measure-single } nur einmal
different-values =
    verschieden{ de-adj-pl } { $measure-is ->
        [noun-name] Namen
        [noun-cost] Kosten
       *[other] Werte für { $measure }
    } unter { $others-dative }
in-turn-after = { $noun-same } nach { $who-dative }
in-turn-before = { $noun-same } vor { $who-dative }
that-summoned =
    { $noun-same }, durch die { $who } beschworen { $who-is ->
        [you] wurdest
       *[other] { $who-gender ->
            [plural] wurden
           *[other] wurde
        }
    },
in-question = betreffend{ de-adj } { $noun-same }
ability-called = { $noun-same } „{ $name }“
noun-in-brackets = ({ $noun-same })
value-of = ({ $amount })
if-it-is = { $noun-same } (falls { $kind })
noun-with-note = { $noun-same } ({ $note })

## Relative clauses

narrowed =
    { $clause-is ->
        [with] { $noun-same } { $clause }
        [with-no] { $noun-same } { $clause }
       *[other] { $noun-same }, { $noun-gender ->
            [masculine] { $clause-relative-masculine }
            [feminine] { $clause-relative-feminine }
            [plural] { $clause-relative-plural }
           *[neuter] { $clause-relative-neuter }
        },
    }
both-clauses = { $first-same } und { $next-same }
with = mit { $counter-dative }
    .relative = { de-which } { $counter-accusative } hat
    .relative-plural = die { $counter-accusative } haben
with-no = ohne { $counter-accusative }
    .relative = { de-which } ohne { $counter-accusative } ist
    .relative-plural = die ohne { $counter-accusative } sind
owned-by = { de-which } { $owner-dative } gehört
    .plural = die { $owner-dative } gehören
that-is = { de-which } { $deed } { $deed-verb-er }
    .plural = die { $deed } { $deed-verb-sie }
whose-value = dessen { $condition }
    .feminine = deren { $condition }
    .plural = deren { $condition }
where = bei dem { $condition }
    .feminine = bei der { $condition }
    .plural = bei denen jeweils { $condition }

## Amounts with their nouns

de-counted =
    { $amount-count ->
        [1] { $amount } { $noun-same-single }
       *[other] { $amount-is ->
            [formula] ({ $amount })
           *[other] { $amount }
        } { $noun-same-plural }
    }
counted = { de-counted }
    .alone =
        { $noun-is ->
            [noun-card] { $amount-is ->
                [formula] ({ $amount })
               *[other] { $amount }
            }
           *[other] { de-counted }
        }
    .gender =
        { $amount-count ->
            [1] { $noun-gender }
           *[other] plural
        }
up-to = bis zu { $noun-same }
any-number = beliebig viel{ de-dieser-pl } { $noun-same-plural }
    .gender = plural
equal-to =
    { $noun-same } in Höhe { $amount-article ->
        [declined] { $amount-genitive }
       *[other] { $amount-gender ->
            [masculine] { $amount-genitive }
            [feminine] { $amount-genitive }
            [neuter] { $amount-genitive }
            [plural] { $amount-genitive }
           *[none] von { $amount-dative }
        }
    }
at-most = { $noun-same } (höchstens so viele wie { $amount })
for-each = { $noun-same } für { $amount-accusative }

## Amounts

number-of = { de-der-f } Anzahl der { $of-genitive-weak }
    .gender = feminine
    .article = declined
sum-over = { de-der-f } Summe von ({ $amount }) über { $others-accusative }
    .gender = feminine
    .article = declined
highest-among = { de-end } höchst{ de-ended } unter { $others-dative }
    .gender = { de-measure-gender }
    .article = declined
lowest-among = { de-end } niedrigst{ de-ended } unter { $others-dative }
    .gender = { de-measure-gender }
    .article = declined
in-all = { $noun-same } (insgesamt)
last-time = { $noun-same } (beim letzten Mal)
negative = -{ $of-same }
half =
    { de-der-f } Hälfte { $of-is ->
        [formula] von { $of-dative }
        [bracketed] von { $of-dative }
        [negative] von { $of-dative }
        [one-if] von { $of-dative }
        [own] von { $of-dative }
       *[other] { $of-genitive }
    }
    .gender = feminine
one-if = (1, falls { $of }, sonst 0)
amount-if = { $then-same } (falls { $condition }, sonst { $otherwise-same })
lower-of = { de-der-n } Minimum aus { $of-dative }
    .genitive = des Minimums aus { $of-dative }
    .gender = neuter
higher-of = { de-der-n } Maximum aus { $of-dative }
    .genitive = des Maximums aus { $of-dative }
    .gender = neuter
lowest-of = { de-der-n } Minimum aus { $of-dative }
    .genitive = des Minimums aus { $of-dative }
    .gender = neuter
highest-of = { de-der-n } Maximum aus { $of-dative }
    .genitive = des Maximums aus { $of-dative }
    .gender = neuter
rounded-down = { $of-same } (abgerundet)
rounded-up = { $of-same } (aufgerundet)
rounded = { $of-same } (gerundet)
without-sign = { $of-same } (ohne Vorzeichen)
dice = { $count }W{ $sides }
between = { $low }–{ $high }
percent = { $n } %
# A formula that starts with a declined noun goes into the genitive. A bare name in it stays as it is.
de-first-term =
    { $first-is ->
        [own] { $first }
       *[other] { $first-same }
    }
de-next-term =
    { $next-is ->
        [own] { $next }
       *[other] { $next-same }
    }
formula = { $terms-same }
    .article = { $terms-article ->
        [declined] declined
       *[other] none
    }
de-first-article =
    { $first-article ->
        [declined] declined
       *[other] none
    }
sign-plus = { de-first-term } + { de-next-term }
    .article = { de-first-article }
sign-minus = { de-first-term } − { de-next-term }
    .article = { de-first-article }
sign-times = { de-first-term } × { de-next-term }
    .article = { de-first-article }
sign-divided = { de-first-term } ÷ { de-next-term }
    .article = { de-first-article }
sign-modulo = { $first-same } modulo { $next-same }
sign-to = (Zufallszahl von { $first-dative } bis { $next-dative })
de-betragen =
    { $first-gender ->
        [plural] betragen
       *[other] beträgt
    }
sign-equal = { $first-same } = { $next-same }
    .clause = { $first } genau { $next-accusative } { de-betragen }
sign-unequal = { $first-same } ≠ { $next-same }
    .clause = { $first } nicht { $next-accusative } { de-betragen }
sign-less = { $first-same } < { $next-same }
    .clause = { $first } weniger als { $next-accusative } { de-betragen }
sign-at-most = { $first-same } ≤ { $next-same }
    .clause = { $first } höchstens { $next-accusative } { de-betragen }
sign-greater = { $first-same } > { $next-same }
    .clause = { $first } mehr als { $next-accusative } { de-betragen }
sign-at-least = { $first-same } ≥ { $next-same }
    .clause = { $first } mindestens { $next-accusative } { de-betragen }
times =
    { $n-count ->
        [1] einmal
        [2] zweimal
       *[other] { $n-is ->
            [formula] ({ $n })-mal
           *[other] { $n }-mal
        }
    }
    .class =
        { $n-count ->
            [1] once
           *[other] more
        }
times-per = einmal pro { $counter-single }
times-equal-to = so oft, wie { $amount } { $amount-gender ->
        [plural] betragen
       *[other] beträgt
    },
times-for-each =
    { $times-class ->
        [once] für { $each-accusative }
       *[other] für { $each-accusative } { $times }
    }

## Conditions. The verb comes last.

claim = { $subject } { $deed } { $deed-particle }{ de-verb }
    .next-time = { $subject } das nächste Mal { $deed } { $deed-particle }{ de-verb }
    .main = { $subject } { de-verb } { $deed } { $deed-particle }
not = nicht
have = { $counter-accusative }
    .verb = { de-haben }
have-no =
    { $counter-gender ->
        [masculine] keinen
        [neuter] kein
       *[other] keine
    } { $counter-accusative }
    .verb = { de-haben }
be = { $not } { $others }
    .verb = { de-sein }
be-among = { $not } zu { $others-dative }
    .verb = gehör{ de-e }
be-a =
    { $not-is ->
        [nothing] { $kind }
       *[not] k{ $kind }
    }
    .verb = { de-sein }
be-tagged = { $not } vom Typ { $tag }
    .verb = { de-sein }
be-dead = { $not } tot
    .verb = { de-sein }
be-playable = { $not } spielbar
    .verb = { de-sein }
be-upgradable = { $not } verbesserbar
    .verb = { de-sein }
be-in = { $not } { de-in } { $place-dative }
    .verb = { de-sein }
be-planning =
    { $not-is ->
        [nothing] { $plan-accusative }
       *[not] k{ $plan-accusative }
    }
    .verb = plan{ de-e }
it-is = es sich { $not } um { $kind-accusative } handelt
it-is-from = dies { $not } von { $kind-dative } stammt
comparison = { $terms-clause }
value-is = { $first } { $not } { $next } ist
it-is-turn = es { $not } { $turn } ist
is-prevented = { $event } { $not } verhindert wird
is-zero = { $amount } gleich 0 ist
is-not-zero = { $amount } ungleich 0 ist
not-so = nicht gilt, dass ({ $condition })
there-are-any = es { $members-accusative } gibt
there-are-no = es keine { $members-accusative-weak } gibt
there-are-exactly = es genau { $n } { $members-accusative } gibt
there-are-fewer = es weniger als { $n } { $members-accusative } gibt
there-are-more = es mehr als { $n } { $members-accusative } gibt
there-are-at-most = es höchstens { $n } { $members-accusative } gibt
there-are-at-least = es mindestens { $n } { $members-accusative } gibt
round-is = es Runde { $n } ist
round-is-before = Runde { $n } noch nicht erreicht ist
round-is-after = Runde { $n } vorbei ist
round-is-at-most = es Runde { $n } oder früher ist
round-is-at-least = es Runde { $n } oder später ist
you-are-alive = du am Leben bist
and = { $first-same } und { $next-same }
or = { $first } oder { $next }

## Moments

when = wenn { $claim }
    .now = { $claim-main }
next-time = wenn { $claim-next-time }
    .until = bis { $claim-next-time }
or-moment = { $first } oder { $next }
moment-if = { $moment }, falls { $condition }
per-turn = höchstens { $times } pro Zug
per-game = höchstens { $times } pro Spiel
by-all-together = von allen Spielern zusammen
at-start-of = zu Beginn { $turn-genitive }
    .until = bis zum Beginn { $turn-genitive }
at-end-of = am Ende { $turn-genitive }
    .until = bis zum Ende { $turn-genitive }
at-end-of-this-turn = am Ende dieses Zuges
    .until = bis zum Ende dieses Zuges
at-start-of-fight = zu Beginn des Kampfes
    .until = bis zum Beginn des Kampfes
at-end-of-fight = am Ende des Kampfes
    .until = bis zum Ende des Kampfes
at-start-of-game = zu Beginn des Spiels
    .until = bis zum Beginn des Spiels
at-end-of-game = am Ende des Spiels
    .until = bis zum Ende des Spiels
at-start-of-each-round = zu Beginn jeder Runde
    .now = zu Beginn der Runde
at-start-of-next-round = zu Beginn der nächsten Runde
    .until = bis zum Beginn der nächsten Runde
at-end-of-each-round = am Ende jeder Runde
    .now = am Ende der Runde
at-end-of-this-round = am Ende dieser Runde
    .until = bis zum Ende dieser Runde
activate = aktivieren
    .until = bis zur nächsten Aktivierung
while-in-play = solange diese Karte im Spiel ist
while-in = solange diese Karte { de-in } { $place-dative } ist
on-end = {""}
    .verb = end{ de-et }
on-event =
    { $who-is ->
        [nothing] {""}
       *[other] für { $who-accusative }
    } ausgelöst
    .verb = { de-werden }
on-incoming-event =
    { $who-is ->
        [nothing] {""}
       *[other] für { $who-accusative }
    } ausgelöst
    .verb = { de-wuerden }
on-card-moved =
    { $from-is ->
        [nothing] {""}
       *[other] { $from-class ->
            [auf] von
           *[in] aus
        } { $from-dative }
    } { $to-is ->
        [nothing] {""}
       *[other] { $to-class ->
            [auf] auf
           *[in] in
        } { $to-accusative }
    } bewegt
    .verb = { de-werden }
on-incoming-move = { on-card-moved }
    .verb = { de-wuerden }
on-incoming-summon = { $who-accusative } beschwören
    .verb = { de-wuerden }
on-ability-used = { $ability-accusative }
    .verb = nutz{ de-z }
on-outgoing-damage = { $damage-accusative } zufügen
    .verb = { de-wuerden }
on-incoming-damage = { $damage-accusative } erleiden
    .verb = { de-wuerden }
on-incoming-health-loss = Leben verlieren
    .verb = { de-wuerden }
on-incoming-heal = geheilt
    .verb = { de-wuerden }
on-outgoing-gain = jemandem { $counter-accusative } geben
    .verb = { de-wuerden }
on-incoming-gain = { $counter-accusative } erhalten
    .verb = { de-wuerden }
on-incoming-draw = eine Karte ziehen
    .verb = { de-wuerden }
on-incoming-death = sterben
    .verb = { de-wuerden }
on-incoming-play = { $card-accusative } spielen
    .verb = { de-wuerden }
on-card-played = { $card-accusative }
    .verb = spiel{ de-e }
on-hit = getroffen
    .verb = { de-werden }
on-damage-dealt = { $damage-accusative }
    .verb = füg{ de-e }
    .particle = zu
on-damage-taken = { $damage-accusative }
    .verb = erleid{ de-et }
on-health-lost = Leben
    .verb = verlier{ de-e }
on-healed = geheilt
    .verb = { de-werden }
on-gained = { $counter-accusative }
    .verb = { de-erhalten }
on-lost = { $counter-accusative }
    .verb = verlier{ de-e }
on-card-drawn = { $card-accusative }
    .verb = zieh{ de-e }
on-shuffled = {""}
    .verb = misch{ de-e }
on-summoned = beschworen
    .verb = { de-werden }
on-died = {""}
    .verb = { de-sterben }

## Deeds

order = { $deed-verb } { $deed } { $deed-particle }
    .infinitive = { $deed-infinitive } { $deed-particle }{ $deed-verb-infinitive }
    .purpose =
        { $deed-infinitive } { $deed-particle ->
            [ab] abzu
            [auf] aufzu
            [aus] auszu
            [fort] fortzu
            [um] umzu
            [vor] vorzu
            [zu] zuzu
           *[other] { $deed-class ->
                [zurueck] zurückzu
               *[other] { $deed-particle } zu{" "}
            }
        }{ $deed-verb-infinitive }
told = { $subject } { de-verb } { $deed } { $deed-particle }
    .inverted = { de-verb } { $subject } { $deed } { $deed-particle }
deed-times = { $times } { $deed-same }
statement-times = { $deed } ({ $times })
with-note = { $deed-same } ({ $note })
deed-until = { $deed-same } ({ $moment-until })
aimed-at = { $deed-same } (auf { $who-accusative } gerichtet)
keyword-on = { $deed } auf { $who-accusative }
choose = { $who-accusative }
    .verb = wähl{ de-e }
target = { $who-accusative } als Ziel
    .verb = bestimm{ de-e }
choose-one = eines
    .verb = wähl{ de-e }
spend = { $cost-accusative }
    .verb = zahl{ de-e }
let = { $name } als { $amount-accusative }
    .verb = definier{ de-e }
let-stand-for = { $members-accusative } als { $name }
    .verb = bezeichn{ de-et }
call = { $members-accusative } { $name }
    .verb = nenn{ de-e }
prevent-it = dies
    .verb = verhinder{ de-n }
cancel-card = jene Karte
    .verb = neutralisier{ de-e }
skip-the-rest = den Rest
    .verb = überspring{ de-e }
do-nothing = nichts
    .verb = mach{ de-e }
increase = { $value-accusative } um { $amount-accusative }
    .verb = erhöh{ de-e }
reduce = { $value-accusative } um { $amount-accusative }
    .verb = verringer{ de-n }
multiply = { $value-accusative } mit { $amount-dative }
    .verb = multiplizier{ de-e }
double = { $value-accusative }
    .verb = { de-verdoppeln }
halve = { $value-accusative }
    .verb = halbier{ de-e }
cap = { $value-accusative } auf { $amount-accusative }
    .verb = begrenz{ de-z }
change = { $value-accusative } auf { $amount-accusative }
    .verb = setz{ de-z }
gain-this-effect = diesen Effekt
    .verb = { de-erhalten }
have-more = +{ $step-accusative }
    .verb = { de-haben }
have-less = −{ $step-accusative }
    .verb = { de-haben }
cost-more = { $amount } mehr
    .verb = kost{ de-et }
cost-less = { $amount } weniger
    .verb = kost{ de-et }
cost-exactly = { $amount }
    .verb = kost{ de-et }
cannot-be-played = nicht gespielt werden
    .verb = { de-koennen }
may-be-played = gespielt werden
    .verb = { de-koennen }
may-be-played-if = nur gespielt werden, falls { $condition }
    .verb = { de-koennen }
cannot-be-used = nicht genutzt werden
    .verb = { de-koennen }
may-be-used = genutzt werden
    .verb = { de-koennen }
may-be-used-if = nur genutzt werden, falls { $condition }
    .verb = { de-koennen }
cannot-be-chosen = nicht als Ziel gewählt werden
    .verb = { de-koennen }
may-be-chosen = als Ziel gewählt werden
    .verb = { de-koennen }
may-be-chosen-if = nur als Ziel gewählt werden, falls { $condition }
    .verb = { de-koennen }
cannot-end-turn = den Zug nicht beenden (außer es ist nichts anderes möglich)
    .verb = { de-koennen }
may-end-turn = den Zug beenden
    .verb = { de-koennen }
may-end-turn-if = den Zug nur beenden, falls { $condition } oder nichts anderes möglich ist
    .verb = { de-koennen }

## Commands

command-damage = { $who-dative } { $n-accusative }
    .verb = füg{ de-e }
    .particle = zu
command-damage-self = { $n-accusative }
    .verb = erleid{ de-et }
command-losehealth = { $n-accusative }
    .verb = verlier{ de-e }
# A selector's key must be ASCII, so `order` finds this particle by the class.
command-heal = { $n } Leben
    .verb = { de-erhalten }
    .particle = zurück
    .class = zurueck
command-heal-formula = { $n-accusative }
    .verb = { de-erhalten }
    .particle = zurück
    .class = zurueck
command-kill = { $who-accusative }
    .verb = töt{ de-et }
command-kill-self = {""}
    .verb = { de-sterben }
command-applystatuseffectstacks = { $who-dative } { $n-accusative }
    .verb =
        { $who-is ->
            [nothing] verursach{ de-e }
           *[other] { de-geben }
        }
command-applystatuseffectstacks-lose = { $n-accusative }
    .verb = verlier{ de-e }
command-applystatuseffectstacks-gain = { $n-accusative }
    .verb = { de-erhalten }
command-removestatuseffectstacks = { $n-accusative }
    .verb = verlier{ de-e }
command-setstatuseffectstacks = { $status-accusative } auf { $n-accusative }
    .verb = setz{ de-z }
command-setstatuseffectstacks-zero = { $status-accusative } vollständig
    .verb = verlier{ de-e }
command-gain = { $n-accusative }
    .verb = { de-erhalten }
command-gain-lose = { $n-accusative }
    .verb = verlier{ de-e }
command-gain-increase = { $counter-accusative } um { $n-accusative }
    .verb = erhöh{ de-e }
command-gain-reduce = { $counter-accusative } um { $n-accusative }
    .verb = verringer{ de-n }
command-set = { $counter-accusative } auf { $n-accusative }
    .verb = setz{ de-z }
command-set-zero = { $counter-accusative } vollständig
    .verb = verlier{ de-e }
command-removestacks = { $n-accusative }
    .verb = entfern{ de-e }
command-clearstacks = { $status-accusative } vollständig
    .verb = entfern{ de-e }
command-drainboth = { $a-accusative } und { $b-accusative } um den niedrigeren der beiden Werte
    .verb = verringer{ de-n }
command-drainboth-first = { $b-accusative } Punkt für Punkt auf Kosten von { $a-dative }
    .verb = verringer{ de-n }
command-drainboth-second = { $a-accusative } Punkt für Punkt auf Kosten von { $b-dative }
    .verb = verringer{ de-n }
command-draw = { $n-accusative }
    .verb = zieh{ de-e }
de-legen =
    { $zone-article ->
        [your-hand] { de-nehmen }
       *[other] leg{ de-e }
    }
command-movecardtozone = { $selected-accusative } { de-into-zone }
    .verb = { de-legen }
command-movecardtozone-top = { $selected-accusative } oben auf { $zone-accusative }
    .verb = leg{ de-e }
command-movecardtozone-bottom = { $selected-accusative } unter { $zone-accusative }
    .verb = leg{ de-e }
command-movecardtozone-shuffle = { $selected-accusative } in { $zone-accusative }
    .verb = misch{ de-e }
command-movecardtozone-from-hand = { $selected-accusative }
    .verb = { de-werfen }
    .particle = ab
command-movecardtozone-discard = { $selected-accusative }
    .verb = { de-werfen }
    .particle = ab
command-movecardtozone-exile = { $selected-accusative } ins Exil
    .verb = schick{ de-e }
command-movecardtozone-new = { $selected-accusative } { de-into-zone }
    .verb = { de-legen }
command-add = { $selected-accusative } in { $deck-accusative }
    .verb = misch{ de-e }
command-shuffle = { $deck-accusative }
    .verb = misch{ de-e }
command-shuffle-zone = { $zone-accusative }
    .verb = misch{ de-e }
command-remove = { $selected-accusative } aus dem Spiel
    .verb = entfern{ de-e }
command-cardtarget = { $cards-accusative }
    .verb = bestimm{ de-e }
command-cardtarget-top = { command-cardtarget }
    .verb = bestimm{ de-e }
command-cardtarget-oldest = { command-cardtarget }
    .verb = bestimm{ de-e }
command-cardtarget-first = { command-cardtarget }
    .verb = bestimm{ de-e }
command-choosecards = { $cards-accusative }
    .verb = wähl{ de-e }
command-choosecards-other = { command-cardtarget }
    .verb = bestimm{ de-e }
command-chooseupto = { $cards-accusative }
    .verb = wähl{ de-e }
command-chooseupto-other = { command-cardtarget }
    .verb = bestimm{ de-e }
command-chooserandomly = { command-cardtarget }
    .verb = bestimm{ de-e }
command-choosenumber = eine Zahl zwischen { $low-dative } und { $high-dative } (einschließlich)
    .verb = wähl{ de-e }
command-generatecard = { $cards-accusative }
    .verb = erzeug{ de-e }
command-generaterandom = { $cards-accusative }
    .verb = erzeug{ de-e }
command-generaterandom-one = { $cards-accusative }
    .verb = erzeug{ de-e }
command-copycards = { $cards-accusative }
    .verb = erzeug{ de-e }
command-transform =
    { $selected-accusative } in { $selected-gender ->
        [plural] { $card-accusative-plural }
       *[other] { $card-gender ->
            [masculine] einen
            [feminine] eine
            [plural] {""}
           *[neuter] ein
        } { $card-accusative-mixed }
    }
    .verb = { de-verwandeln }
command-summon = { $n-accusative }
    .verb = beschwör{ de-e }
command-destination = { $selected-accusative } nach dem Spielen { de-into-zone }
    .verb = leg{ de-e }
command-destination-instead = die Karte stattdessen { de-into-zone }
    .verb = leg{ de-e }
command-play = { $selected-accusative } kostenlos
    .verb = spiel{ de-e }
de-of-selected =
    { $selected-article ->
        [declined] { $selected-genitive }
       *[other] von { $selected-dative }
    }
command-replay =
    { $selected-is ->
        [them] ihren Effekt
        [it] { $selected-gender ->
            [feminine] ihren
           *[other] seinen
        } Effekt
       *[other] den Effekt { de-of-selected }
    }
    .verb = wiederhol{ de-e }
command-emit = { $event } { $who-is ->
        [nothing] {""}
       *[other] für { $who-accusative }
    }
    .verb = lös{ de-z }
    .particle = aus
command-emit-amount = { $event } ({ $n }) { $who-is ->
        [nothing] {""}
       *[other] für { $who-accusative }
    }
    .verb = lös{ de-z }
    .particle = aus
command-signal = { $name }
    .verb = verkünd{ de-et }
command-logint = { $n-accusative }
    .verb = notier{ de-e }
command-goto = zu { $name }
    .verb = geh{ de-e }
command-leave = fort
    .verb = geh{ de-e }
command-topcards = { command-cardtarget }
    .verb = bestimm{ de-e }
command-reveal = { $who-dative } { $selected-accusative }
    .verb = zeig{ de-e }
    .particle =
        { $who-is ->
            [nothing] vor
           *[other] {""}
        }
command-reveal-self = { $selected-accusative }
    .verb = betracht{ de-et }
command-choosebetween = { $cards-accusative }
    .verb = wähl{ de-e }
command-choosebetween-cards = zwischen { $low-dative } und { $high-dative } von { $selected-dative }
    .gender = plural
command-choosebetween-other = { command-cardtarget }
    .verb = bestimm{ de-e }
command-choosebetween-other-cards = { command-choosebetween-cards } (gewählt von { $who-dative })
    .gender = plural
command-choosebetween-up-to = { $cards-accusative }
    .verb = wähl{ de-e }
command-choosebetween-plain = { $cards-accusative }
    .verb = wähl{ de-e }
command-choosebetween-plain-cards = { $low } bis { $high-same }
    .gender = plural
command-arrange = { $cards-accusative }
    .verb = ordn{ de-et }
command-arrange-cards = { $selected-same } (in beliebiger Reihenfolge)
command-arrange-other = { command-cardtarget }
    .verb = bestimm{ de-e }
command-arrange-other-cards = { $selected-same } (in einer von { $who-dative } gewählten Reihenfolge)
command-choosetargets = { $n-accusative }
    .verb = wähl{ de-e }
command-choosetargets-up-to = { $most-accusative }
    .verb = wähl{ de-e }
command-choosetargets-plain = { $n } bis { $most-accusative }
    .verb = wähl{ de-e }
command-choosetargets-between = zwischen { $n-dative } und { $most-dative } von { $selected-dative }
    .verb = wähl{ de-e }
command-choosevalue = { $counter-accusative }
    .verb = wähl{ de-e }
command-upgrade = { $selected-accusative }
    .verb = verbesser{ de-n }
de-of-who =
    { $who-article ->
        [declined] { $who-genitive }
       *[other] von { $who-dative }
    }
command-summoncopy = eine Kopie { de-of-who }
    .verb = beschwör{ de-e }
command-dismiss = { $who-accusative }
    .verb = schick{ de-e }
    .particle = fort
command-dismiss-self = den Kampf
    .verb = { de-lassen }
command-revive = { $who-accusative } mit { $n-dative } ins Spiel
    .verb = hol{ de-e }
    .particle = zurück
    .class = zurueck
command-revive-self = mit { $n-dative } ins Spiel
    .verb = kehr{ de-e }
    .particle = zurück
    .class = zurueck
command-become = { $who-accusative } in { $entity-accusative }
    .verb = { de-verwandeln }
command-become-self = zu { $entity-dative }
    .verb = { de-werden }
command-takecontrol = die Kontrolle über { $who-accusative }
    .verb = über{ de-nehmen }
command-silence = { $who-accusative } zum Schweigen
    .verb = bring{ de-e }
command-silence-self = {""}
    .verb = verstumm{ de-e }
command-place = { $who-accusative } auf Position { $n } der Reihe
    .verb = stell{ de-e }
command-place-self = { command-place-formula }
    .verb = setz{ de-z }
command-place-formula =
    { $who-is ->
        [you] deine Position
       *[other] die Position { de-of-who }
    } in der Reihe auf { $n-accusative }
    .verb = setz{ de-z }
command-setintent =
    { $who-is ->
        [you] deine Absicht
       *[other] die Absicht { de-of-who }
    } auf { $name }
    .verb = setz{ de-z }
command-setintent-self = { command-setintent }
    .verb = setz{ de-z }
command-link = { $link-accusative } auf { $members-accusative }
    .verb = setz{ de-z }
command-unlink = { $link-accusative }
    .verb = lösch{ de-e }
command-redirect = dies auf { $entity-accusative }
    .verb = lenk{ de-e }
    .particle = um
command-win = das Spiel
    .verb = gewinn{ de-e }
command-lose = das Spiel
    .verb = verlier{ de-e }
command-endgame = das Spiel
    .verb = beend{ de-et }
command-endturn = den Zug
    .verb = beend{ de-et }
command-endturn-next = den Zug (der nächste geht an { $who-accusative })
    .verb = beend{ de-et }
command-endturn-between = den nächsten Zug an { $who-accusative }
    .verb = { de-geben }
command-endturn-between-self = den nächsten Zug
    .verb = { de-erhalten }
command-endturn-self = den nächsten Zug (dieser endet)
    .verb = { de-erhalten }
command-extraturn = nach diesem Zug einen zusätzlichen
    .verb = { de-erhalten }
command-skipturn = einen Zug
    .verb = setz{ de-z }
    .particle = aus
command-reverse = die Zugreihenfolge
    .verb = kehr{ de-e }
    .particle = um
command-choosecards-other-cards = { $n-same } ({ $who } { $who-is ->
        [you] wählst
       *[other] { $who-gender ->
            [plural] wählen
           *[other] wählt
        }
    })
command-chooseupto-other-cards = { command-choosecards-other-cards }
command-copycards-cards = { $n-same } { de-of-selected }
result-health-lost = dadurch verloren{ de-weak-n } Leben
    .gender = neuter
    .genitive = dadurch verlorenen Lebens
result-health-gained = geheilt{ de-weak-n } Leben
    .gender = neuter
    .genitive = geheilten Lebens
result-characters-struck-down = Anzahl der getöteten Charaktere
    .gender = feminine
result-amount-added = hinzugefügt{ de-weak-f } Menge
    .gender = feminine
result-amount-removed = entfernt{ de-weak-f } Menge
    .gender = feminine
result-change = Änderung
    .gender = feminine
result-amount-drained = abgezogen{ de-weak-f } Menge
    .gender = feminine
result-cards-drawn = Anzahl der gezogenen Karten
    .gender = feminine
result-cards-moved = Anzahl der bewegten Karten
    .gender = feminine
result-cards-removed = Anzahl der entfernten Karten
    .gender = feminine
result-cards-selected = Anzahl der gewählten Karten
    .gender = feminine
result-number-chosen = gewählt{ de-weak-f } Zahl
    .gender = feminine
result-cards-made = Anzahl der erzeugten Karten
    .gender = feminine
result-cards-changed = Anzahl der verwandelten Karten
    .gender = feminine
result-entities-made = Anzahl der Beschworenen
    .gender = feminine
result-final-amount = endgültig{ de-weak-f } Menge
    .gender = feminine
result-cards-shown = Anzahl der gezeigten Karten
    .gender = feminine
result-cards-upgraded = Anzahl der verbesserten Karten
    .gender = feminine
result-targets-chosen = Anzahl der gewählten Ziele
    .gender = feminine
result-value-chosen = gewählt{ de-weak-m } Wert
    .gender = masculine
    .genitive = gewählten Werts
result-characters-changed = Anzahl der veränderten Charaktere
    .gender = feminine
result-characters-revived = Anzahl der zurückgeholten Charaktere
    .gender = feminine
result-minions-dismissed = Anzahl der fortgeschickten Diener
    .gender = feminine
result-minions-taken = Anzahl der übernommenen Diener
    .gender = feminine
result-minions-placed = Anzahl der umgestellten Diener
    .gender = feminine
result-number-silenced = Anzahl der Verstummten
    .gender = feminine
result-members-linked = Anzahl der Verbundenen
    .gender = feminine
result-turns-given = Anzahl der zusätzlichen Züge
    .gender = feminine
result-turns-taken-away = Anzahl der ausgesetzten Züge
    .gender = feminine

## Sentences. A head's `.class` is what it starts with, and `.lead` and `.rest` are its two halves.

sentence = { $body-capital }.
sentences = { $first } { $next }
de-then-head =
    { $next-class ->
        [if] dann, { $next }
        [next-time] dann, { $next }
        [order] dann { $next }
        [do-this] dann { $next }
        [chance] dann { $next }
        [for] dann { $next }
       *[other] danach: { $next-capital }
    }
then =
    { $first-same }, { $next-is ->
        [head] { de-then-head }
        [heads] { de-then-head }
        [branches] danach: { $next-capital }
       *[other] dann { $next-inverted }
    }
    .infinitive = { $first-same } und dann { $next-same }
    .purpose = { $first-same } und dann { $next-same }
head = { $head }: { $body-capital }
    .lead = { $head }
    .rest = : { $body-capital }
    .class = { $head-is }
de-after-head =
    { $body-class ->
        [told] : { $body-capital }
        [have-act] : { $body-capital }
        [order] : { $body-capital }
        [do-this] : { $body-capital }
        [repeat] : { $body-capital }
        [repeat-while] : { $body-capital }
        [until-it-fails] : { $body-capital }
        [respond-by-showing] : { $body-capital }
       *[other] , { $body }
    }
# The moment comes before the place where the card must be.
de-moment-first =
    { $body-is ->
        [head] { $body-lead }, { $head }{ $body-rest }
        [heads] { $body-lead }, { $head }{ $body-rest }
       *[other] { $head }, { $body }
    }
heads =
    { $head-is ->
        [while-in] { de-moment-first }
        [while-in-play] { de-moment-first }
       *[other] { $head }{ de-after-head }
    }
    .lead = { $head }
    .rest = { de-after-head }
    .class = { $head-is }
if = falls { $condition }
otherwise = andernfalls
if-unpaid = falls das nicht gezahlt werden kann
branches = { $first }; { $next }
options = { $first }; oder { $next }
chance = mit { $percent } % Wahrscheinlichkeit
do-this = führe Folgendes { $times } aus
repeat = wiederhole Folgendes
repeat-while = wiederhole Folgendes, solange { $condition }
until-it-fails = { $head } (bis ein Schritt scheitert oder abgelehnt wird)
for = für { $each-accusative }
have-act = { $who } handelt
as = als { $tags }
for-the-run = für den Rest des Durchlaufs
spend-to = { $first-same }, um { $next-purpose }
de-dafuer =
    { $next-is ->
        [head] dafür: { $next-capital }
        [heads] dafür: { $next-capital }
        [branches] dafür: { $next-capital }
       *[other] dafür { $next-inverted }
    }
spend-to-mixed = { $first-same }, und { de-dafuer }
spend-for = { $first-same }, und { de-dafuer }
may = { $subject } { de-can } { $body-infinitive }
    .inverted = { de-can } { $subject } { $body-infinitive }
may-mixed = { $subject } { de-can } Folgendes tun: { $body-capital }
    .inverted = { de-can } { $subject } Folgendes tun: { $body-capital }
may-let-happen = { $subject } { de-can } Folgendes geschehen lassen: { $body-capital }
    .inverted = { de-can } { $subject } Folgendes geschehen lassen: { $body-capital }
may-do-this = { may-mixed }
    .inverted = { may-mixed.inverted }
play-only-if = nur spielbar, falls { $condition }
use-only-if = nur nutzbar, falls { $condition }
as-a-cost = als zusätzliche Kosten
respond-by-showing = du kannst diese Karte von deiner Hand vorzeigen
only-play-in-response = Nur als Reaktion spielbar ({ $moment }).
also-play-in-response = Auch als Reaktion spielbar ({ $moment }).
only-use-in-response = Nur als Reaktion nutzbar ({ $moment }).
also-use-in-response = Auch als Reaktion nutzbar ({ $moment }).
ability-heading = Fähigkeit „{ $name }“
ability-costs = Kostet { $cost-accusative }.
paid-by-leader = { $noun-same }, vom Anführer bezahlt
use-on-a-card = Nutzbar für eine Karte { de-in } { $place-dative }.
use-only = Nur nutzbar, { $place }.
use-limit = { $limit-capital } nutzbar.
use-limit-for-each-card = Für jede Karte { $limit } nutzbar.
of-each-resource = je Ressource
on-cards-too = auch auf Karten
statement-if = { $statement }, solange { $condition }
do-what-follows = führe das Folgende aus
played-face-down = Wird verdeckt gespielt.
stays-in-play = Bleibt im Spiel.
exiled-after-play = Geht nach dem Spielen ins Exil.
goes-after-play = Geht nach dem Spielen { de-in } { $place-accusative }.
has-counters = Hat { $counters }.
held-value = { $counter }: { $value }
stats = { $stats }.
minion-with = Diener; { $stats }.
minion-without-health = Diener ohne Leben.
without-health = Ohne Leben.
explained = { $term }: { $text }
reminder = ({ $term }: { $text })
each-turn = Jeden Zug
odds = Chance { $weight } von { $total }
in-turn = Zug { $n }
in-step = Schritt { $n }
starts-over = Danach von vorn.
named-turn = { $when }, { $name }
only-if = nur falls { $condition }
in-a-row = höchstens { $times } hintereinander
upgrades-to = Verbesserung: { $card }.
has-values = Mögliche Werte: { $values }.
is-shared = Allen gemeinsam.
is-lasting = Bleibt von Kampf zu Kampf erhalten.
is-stacked = Gleiche Karten bilden einen Stapel.
is-shuffled = Wird zu Beginn gemischt.
resets-each-turn = Wird zu Beginn jedes Zuges auf { $n } zurückgesetzt.
resets-each-round = Wird zu Beginn jeder Runde auf { $n } zurückgesetzt.
seen-by-owner = Nur für den Besitzer sichtbar.
seen-by-nobody = Für niemanden sichtbar.
links-cards = Enthält Karten.
links-entities = Enthält Charaktere.
for-the-game = Gilt einmal, für das ganze Spiel.
for-minions = Gilt für jeden Diener.
starts-with = Zu Beginn auf dem Tisch: { $things }.
cards-in-place = { $cards } { de-in } { $place-dative }
so-many-of = { $n } × { $card }
highest-score-wins = Die höchste Punktzahl gewinnt.
lowest-score-wins = Die niedrigste Punktzahl gewinnt.
score-is = Deine Punktzahl ist { $amount }.
tie-goes-to-higher = Bei Gleichstand gewinnt dann der höhere Wert: { $amount }.
tie-goes-to-lower = Bei Gleichstand gewinnt dann der niedrigere Wert: { $amount }.

## Punctuation

list = { $first-same }, { $next-same }
list-end = { $first-same } und { $next-same }
notes = { $first }; { $next }
bracketed = ({ $inside })
quoted = „{ $text }“
decimal-mark = ,
between-numbers = ,
before-digits = {" ×"}

## Questions

ask-target = Wähle ein Ziel.
ask-number = Wähle eine Zahl von { $low } bis { $high }.
ask-option = Wähle eines.
ask-cards = Wähle Karten.
ask-targets = Wähle Ziele.
ask-some-options = Wähle unter den Optionen.
ask-options = Wähle { $n } Optionen.
ask-order = Ordne die Karten, von der ersten bis zur letzten.
ask-to-respond = Reagieren?
occasion =
    { $moment-now-capital }{ $note-is ->
        [nothing] {""}
       *[other] {" "}({ $note })
    }.
ask-response = { $occasion } Reagieren?
with-source = Quelle: { $who }
with-target = Ziel: { $who }
ask-to-go-on = Fortfahren?
ask-whether = { $body-infinitive-capital }?
ask-whether-mixed = Soll Folgendes geschehen: { $body-capital }?
answer-option = Option { $n }
answer-yes = Ja
answer-no = Nein
wanted-picks = { $high } der Möglichkeiten, jede nur einmal
wanted-picks-between = { $low } bis { $high } der Möglichkeiten, jede nur einmal
wanted-number = eine ganze Zahl von { $low } bis { $high }

## Refusals

refusal-busy = eine andere Aktion läuft noch
refusal-over = der Kampf ist vorbei
refusal-already-started = der Kampf hat schon begonnen
refusal-between-fights = zwischen den Kämpfen gibt es keine Züge
refusal-out-of-turn = dieser Spieler ist nicht am Zug
refusal-no-turn = kein Spieler ist am Zug: Hat der Kampf schon begonnen?
refusal-not-in-hand = die Karte ist nicht auf der Hand des Spielers
refusal-no-ability = die Seite des Spielers hat keine solche Fähigkeit
refusal-forbidden = „{ $by }“ verbietet es, diese Karte zu spielen
refusal-unusable = „{ $by }“ verbietet es, diese Fähigkeit zu nutzen
refusal-own-condition = die Bedingung von „{ $by }“ ist nicht erfüllt
refusal-cannot-end-turn = „{ $by }“ verbietet es, den Zug jetzt zu beenden
refusal-untargetable = „{ $by }“ verbietet dieses Ziel
refusal-none-targetable = „{ $by }“ lässt kein Ziel dafür übrig
refusal-too-dear = wegen „{ $by }“ kostet es { $cost }, und der Vorrat beträgt { $has }
refusal-only-responds = das geht nur als Reaktion auf ein Ereignis
refusal-used-up = das wurde schon so oft genutzt, wie es erlaubt ist
refusal-no-room = im Spielbereich ist kein Platz für eine weitere Karte
refusal-cannot-afford = es kostet { $cost }, und der Vorrat beträgt { $has }
refusal-requirement = es geht nur, falls { $condition }
refusal-failed = die Aktion konnte nicht ausgeführt werden
refusal-hidden = eine verdeckte Karte steht im Weg
refusal-no-target = es gibt kein Ziel dafür
refusal-wrong-target = dieses Ziel ist dafür nicht erlaubt
refusal-takes-no-target = es braucht kein Ziel
refusal-no-question = es ist keine Frage offen
refusal-wrong-answer = als Antwort wird erwartet: { $wanted }
refusal-nothing-to-cancel = es läuft keine Aktion
refusal-nothing-to-undo = es gibt nichts rückgängig zu machen
refusal-nothing-to-redo = es gibt nichts wiederherzustellen
refusal-not-yours = das steht diesem Spieler nicht zu
refusal-revealed = die Aktion hat eine verdeckte Karte, ein Zufallsergebnis oder die Antwort eines anderen Spielers offengelegt
refusal-foreign = das gehört nicht zu diesem Spiel ({ $kind })
refusal-wrong-place = das Skript wurde für eine andere Stelle geprüft: { $place }
limit-steps = die Aktion brauchte mehr Schritte, als `StepLimit` erlaubt
limit-triggers = Auslöser sind mehr als { $most } Ebenen tief verschachtelt
limit-modifiers = Modifikatoren und Kosten lesen einander mehr als { $most } Ebenen tief
limit-work = die Aktion war aufwendiger, als eine Aktion sein darf
limit-entities = ein Spiel hat höchstens { $most } Charaktere
limit-cards = ein Spiel hat höchstens { $most } Karten
limit-listeners = ein Spiel hat höchstens { $most } Auslöser und Modifikatoren zugleich
limit-kept = ein Spiel behält höchstens { $most } Verknüpfungen, Extrazüge, verliehene und verzögerte Effekte samt allem, was diese sich merken
limit-data = die eigenen Daten des Spiels wären größer als { $most } MiB oder mehr als 32 Ebenen tief verschachtelt
limit-in = { $limit }, in { $scripts }
limit-scripts = { $first } und { $next }

## The log

log-about = { $who }: { $what }
log-counter = { $who }: { $what } { $old } → { $new }
log-shuffled = { $who }: { $what } gemischt
log-enters = { $who } kommt auf Seite { $what } ins Spiel
log-leaves = { $who } verschwindet
log-becomes = { $old } wird zu { $new }
log-made = { $what } wird für { $who } erzeugt
log-script = { $card }: Das Skript ist nun { $what }
log-first-script = { $card } hat wieder das ursprüngliche Skript
log-grant = { $card } erhält einen Effekt
log-grant-lost = { $card } verliert einen Effekt
log-delay = { $who }: Ein Effekt wartet ({ $what })
log-signal = Signal: { $what }
log-undone = { $what } (rückgängig gemacht)
log-turn = Runde { $what }: { $who } ist am Zug
log-won = Seite { $what } gewinnt
log-draw = der Kampf endet unentschieden
log-defeat = der Kampf ist verloren
log-will-win = Seite { $what } hat eine Siegbedingung erfüllt
log-out = Seite { $what } scheidet aus
log-game-ends = das Spiel endet gleich
log-turn-ends = der Zug endet gleich
log-goes-next = { $who } ist als Nächstes am Zug
log-extra-turn = { $who } erhält einen zusätzlichen Zug
log-will-skip = { $who } wird einen Zug aussetzen
log-skips = { $who } setzt aus
log-reversed = die Zugreihenfolge kehrt sich um
log-row = { $who } wechselt den Platz in der Reihe
log-silenced = { $who } verstummt
log-linked = { $who }: { $what } kommt zu „{ $link }“ hinzu
log-unlinked = { $who }: { $what } gehört nicht mehr zu „{ $link }“
log-revealed = { $card } wird vorgezeigt
log-revealed-to = { $what } bekommt { $card } zu sehen
log-dies = { $who } stirbt
log-lives = { $who } lebt
log-side = { $who } wechselt auf Seite { $what }
log-x = { $card }: X ist { $what }
log-destination = { $card }: Die Zielzone ist nun { $what }
log-zone-of = { $what } von { $who }
log-no-zone = keine Zone
log-gone = aus dem Spiel
log-unknown-entity = Charakter { $n }
log-unknown-card = Karte { $n }
log-unknown-ability = Fähigkeit { $n }
log-by-intent = Absicht
log-by-script = Skript
log-by-game = das Spiel
log-by-host = die Spielleitung
log-by-card = Karte „{ $name }“
log-by-status = Status „{ $name }“
log-by-rule = Regel „{ $name }“
log-by-ability = Fähigkeit „{ $name }“
log-by-entity = Charakter „{ $name }“
log-by-intent-of = eine Absicht von „{ $name }“
log-holds = erfüllt
log-fails = nicht erfüllt
log-runs = ausgeführt
log-skipped = übersprungen
log-yes = ja
log-no = nein

## The `cardscript` program

describe-cards = Karten
describe-statuses = Status
describe-rules = Regeln
describe-entities = Charaktere
describe-resources = Ressourcen
describe-zones = Zonen
describe-links = Verbindungen
describe-encounters = Begegnungen
describe-score = Wertung
table-plays = { $who } spielt { $what }
table-plays-on = { $who } spielt { $what } auf { $target }
table-uses = { $who } benutzt { $what }
table-uses-on = { $who } benutzt { $what } auf { $target }
table-ends-turn = { $who } beendet den Zug
table-picks = { $who } wählt { $what }
table-picks-nothing = { $who } wählt nichts
table-picks-in-secret = { $who } wählt im Geheimen
table-a-card = eine Karte
table-cards = { $n } Karten
table-card-made = eine Karte wird erzeugt
table-card-changes = eine Karte ändert sich
table-too-long-to-log = der Rest dieser Aktion ist zu lang für das Protokoll
table-table = Tisch
table-log = Protokoll
table-zones = Status und Zonen
table-round = Runde { $n }
table-turn-of = { $who } ist am Zug
table-wins = { $who } gewinnt
table-draw = Unentschieden
table-the-end = Ende
table-verdict = { $what } in Runde { $n }.
table-waiting = Warten
table-thinks = { $who } überlegt …
table-seeks-a-hint = Ein Tipp wird gesucht …
table-no-hint = Du hast gerade nichts zu entscheiden.
table-hint = Tipp: { $what }. Enter führt das aus.
table-so-many-piles = { $n } Stapel
table-hint-play = Spiele { $what }
table-hint-play-on = Spiele { $what } auf { $target }
table-hint-use = Benutze { $what }
table-hint-use-on = Benutze { $what } auf { $target }
table-hint-end = Beende den Zug
table-hint-pass = Passe
table-hint-respond = Reagiere mit { $what }
table-hint-pick = Wähle { $what }
table-hint-nothing = Wähle nichts
table-hint-order = Wähle die Reihenfolge { $what }
table-cut-short = Der Zug von { $who } dauert zu lange und wird abgebrochen
table-enters = { $who } erscheint
table-takes = { $who } nimmt { $what }
table-takes-all = { $zone } geht an { $who }
table-out = ausgeschieden
table-reveals = { $who } deckt { $what } auf
table-trace = Ablauf
table-likely = Wahrscheinlich:
table-only = nur { $what }
table-none-left = { $what }: 0
table-priced-in = { $zone }, Preise in { $what }
table-pass = Gib die Tastatur an { $who } weiter.
table-ready = Bereit
table-start = Beginnen
table-end-turn = Zug beenden
table-ability = Fähigkeit
table-hand-of = Hand von { $who }
table-not-your-turn = du bist nicht am Zug
table-choose-target = { $what }: Wähle ein Ziel.
table-hidden-asker = Eine Karte
table-script-asker = Das Skript
table-type-answer = Antwort eingeben
table-marked = { $n } markiert.
table-cannot-play = Nicht spielbar: { $why }.
table-refused = Abgelehnt: { $why }.
table-preview = Vorschau: { $what }
table-preview-on = Vorschau: { $what } auf { $target }
table-dies = stirbt
table-may-die = stirbt vielleicht
table-range = { $least }–{ $most }
table-maybe-a-card = vielleicht eine Karte
table-up-to-cards = bis zu { $n } Karten
table-dead = tot
table-next = plant:
table-moves-to = { $what } → { $zone }
table-nothing-changes = nichts ändert sich
table-then-asks = dann folgt eine Frage
table-then-chance = dann entscheidet der Zufall
table-then-hidden = dann kommt es auf eine verdeckte Karte an
table-side = Seite { $n }
table-by-name = nach Namen
table-hidden = { $n } verdeckt
table-cannot-use = Jetzt nicht: { $why }.
table-defeat = Das Spiel ist verloren
table-score = Punktestand { $n }
table-silenced = zum Schweigen gebracht
table-revealed = aufgedeckt: { $what }
table-piles = { $n } Stapel, am niedrigsten { $what }
table-uses-with = { $what } ({ $card })
table-some-of = { $n } von { $all }
table-choose-card = { $what }: Wähle eine Karte.
table-no-response = Passen
table-responds = { $who } reagiert mit { $what }
table-order = In dieser Reihenfolge: { $what }
table-marked-these = { $n } markiert: { $what }
table-something-hidden = etwas Verdecktes
table-in-brief = gekürzt
