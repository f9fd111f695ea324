### English: the messages that every other language translates. docs/languages.md explains the notation.

## Nouns. `.plural` is the form for several, and the others that a language needs go beside it.

noun-card = card
    .plural = cards
    .article = a
noun-character = character
    .plural = characters
    .article = a
noun-foe = foe
    .plural = foes
    .article = a
noun-ally = ally
    .plural = allies
    .article = an
noun-minion = minion
    .plural = minions
    .article = a
noun-player = player
    .plural = players
    .article = a
# In "that one", for a character.
noun-one = one
noun-target = target
noun-first-target = first target
noun-cards-target = card's target
# Of damage or another event.
noun-causing-card = card that caused it
noun-source = source
noun-attacker = attacker
noun-summoner = summoner
noun-killer = killer
noun-leader = leader
    .plural = leaders
noun-holder = holder
noun-owner = owner
    .plural = owners
noun-chooser = chooser
noun-neighbour = neighbour
    .plural = neighbours
noun-table = table
    .title = Table
noun-ability = ability
    .plural = abilities
    .article = an
noun-abilitys-target = ability's target
noun-abilitys-card = ability's card
noun-card-being-played = card being played
# Of a CHOOSEONE.
noun-option = option
    .plural = options
noun-empty-pile = empty pile
    .plural = empty piles
noun-name = name
# A card's place in its zone, or a minion's in its row.
noun-position = position
noun-score = score
noun-turn = turn
# What a foe intends.
noun-move = move
noun-effect = effect
    .article = an
noun-damage = damage
noun-cost = cost
# A name that lacks a trait, such as its gender, takes it from the noun for its kind: a card, a character or one of these.
noun-status = status
noun-resource = resource
noun-tag = tag
noun-link = link
# For a link whose English name is a plural.
noun-links = links
noun-zone = zone
noun-health = Health
noun-max-health = Max Health
# `.title` is the form for a heading.
noun-deck = deck
    .plural = decks
    .title = Deck
noun-hand = hand
    .plural = hands
    .title = Hand
noun-discard-pile = discard pile
    .plural = discard piles
    .title = Discard
noun-exile-pile = exile pile
    .plural = exile piles
    .title = Exile
noun-play-area = play area
    .plural = play areas
    .title = Play

## Nouns that follow "the" to make an amount.

noun-amount = amount
noun-amount-gained = amount gained
noun-amount-lost = amount lost
noun-cost-paid = cost paid
noun-damage-dealt = damage dealt
noun-healing = healing
noun-health-lost = Health lost
noun-loss = loss
noun-last-amount = last effect's amount
noun-round-number = round number
noun-stacks = stacks
noun-value = value
noun-usual-amount = usual amount
noun-usual-cost = usual cost
noun-usual-playability = usual playability
# Whether something may be done, as 1 or 0.
noun-usual-permission = usual permission

## Adjectives. `-same` hands on the form that was asked for, such as the plural.

adjective-random = random { $noun-same-bare }
    .article = a
adjective-different = different { $noun-same-bare }
    .article = a
adjective-other = other { $noun-same-bare }
    .article = an
adjective-enemy = enemy { $noun-same-bare }
    .article = an
adjective-allied = allied { $noun-same-bare }
    .article = an
adjective-drawn = drawn { $noun-same }
adjective-selected = selected { $noun-same-bare }
adjective-created = created { $noun-same }
adjective-unblocked = unblocked { $noun-same }
adjective-next = next { $noun-same }
# Two for a player, in turn order.
adjective-following = next { $noun-same }
adjective-previous = previous { $noun-same }
adjective-active = active { $noun-same }
adjective-fallen = fallen { $noun-same-bare }
    .article = a
adjective-remaining = remaining { $noun-same }
adjective-playable = playable { $noun-same-bare }
    .article = a
adjective-upgradable = upgradable { $noun-same-bare }
    .article = an
# Of a pile. The noun may have a number: "the top 3 cards".
adjective-top = top { $noun-same }
adjective-oldest = oldest { $noun-same }
adjective-first = first { $noun-same }
adjective-bottom = bottom { $noun-same }
adjective-newest = newest { $noun-same }
adjective-last = last { $noun-same }
# The same with no pile: "the first 2 foes".
ordinal-first = first { $noun-same }
ordinal-last = last { $noun-same }
# "Attack card"
tagged = { $tag } { $noun-same-bare }
    .article = { $tag-article }
# "non-Attack card"
non = non-{ $tag-bare } { $noun-same-bare }
    .article = a
# A foe or an ally of whoever acts in place of the reader.
its-own = { $noun-same } of its own
tags = { $first } { $next }

## Determiners and pronouns. A message whose slot `$noun` is filled has that noun's traits, unless it gives its own.

a =
    { $noun-is ->
        [adjective-other] an{ $noun }
       *[usual] { $noun-article } { $noun-bare }
    }
the = the { $noun-bare }
this = this { $noun }
that = that { $noun }
all = all { $noun-plural }
each = each { $noun-bare }
# Of a resource: "each Price".
each-value = each { $noun-single }
# One of a resource's named values: "a Suit".
a-value = { $noun-article } { $noun-single }
any = any { $noun-bare }
no = no { $noun-bare }
# With no determiner.
plural = { $noun-plural }
# These five have a `$noun` for one of the others.
one-of = one of { $others }
first-of = the first of { $others }
each-of = each of { $others }
any-of = any of { $others }
none-of = none of { $others }
each-one = each one
everyone = everyone
anyone = anyone
any-counter = a status or resource
those-summoned = those summoned
all-these = { $first } and { $next }
you = you
# These two have the `$noun` that they stand for.
it = it
them = them
    .subject = they

## Owners and places

whose =
    { $owner-is ->
        [you] your
        [it] its
        [them] their
        [all] { $owner }'
        [the] { $owner-count ->
            [1] { $owner }'s
           *[other] { $owner }'
        }
       *[usual] { $owner }'s
    } { $noun-same-bare }
# For an owner that is long.
the-of = the { $noun-same-bare } of { $owner }
total =
    { $owner-is ->
        [them] their total { $noun-bare }
       *[usual] the total { $noun-bare } of { $owner }
    }
in-place = { $noun-same } in { $place }
from-place = { $noun-same } from { $place }
# "the top card of your deck"
of-place = { $noun-same } of { $place }
# The place is some cards.
from-among = { $noun-same } from among { $place }
among = { $noun-same } among { $others }
# Several zones, from which so many cards are taken in all.
together = { $noun-same } taken together
# "your hand or discard pile"
or-place = { $noun-same } or { $other }
with-highest = { $noun-same } with the highest { $measure }
with-lowest = { $noun-same } with the lowest { $measure }
# Just so many of them, which the noun says: "the 2 cards with the lowest Rank".
ranked-highest = { $noun-same } with the highest { $measure }
ranked-lowest = { $noun-same } with the lowest { $measure }
# Two notes on some members.
sorted-by = from the lowest { $measure } up
first-of-each = only the first of each { $measure }
# What follows "the number of".
different-values =
    { $measure-is ->
        [noun-name] different names
        [noun-cost] different costs
       *[other] different { $measure } values
    } among { $others }
in-turn-after = { $noun-same } after { $who }
in-turn-before = { $noun-same } before { $who }
that-summoned = { $noun-same } that summoned { $who }
# The member that an outer filter is looking at.
in-question = { $noun-same } in question
ability-called = { $name } { $noun-same }
noun-in-brackets = ({ $noun-same })
value-of = value of ({ $amount })
# "the target (if a minion)"
if-it-is = { $noun-same } (if { $kind })
noun-with-note = { $noun-same } ({ $note })

## Relative clauses

narrowed =
    { $noun-count ->
        [1] { $noun-same } { $clause }
       *[other] { $noun-same } { $clause-plural }
    }
both-clauses = { $first-same } and { $next-same }
with = with { $counter }
with-no = with no { $counter-bare }
owned-by =
    { $owner-is ->
        [you] that you own
       *[other] owned by { $owner }
    }
that-is = that { $deed-third }
    .plural = that { $deed }
# The condition is a comparison that starts with a bare name: "whose Health < 5".
whose-value = whose { $condition }
# The condition calls the member "it".
where = where { $condition }
    .plural = where, for each, { $condition }

## Amounts with their nouns

counted =
    { $amount-count ->
        [1] { $amount } { $noun-single }
       *[other] { $amount } { $noun-plural }
    }
up-to = up to { $noun-same }
any-number = any number of { $noun-plural }
equal-to = { $noun-same } equal to { $amount }
at-most = any number of { $noun-same } up to { $amount }
# The amount is "each foe" or the like.
for-each = { $noun-same } for { $amount }

## Amounts

number-of = the number of { $of }
sum-over = the sum of ({ $amount }) over { $others }
highest-among = the highest { $measure } among { $others }
lowest-among = the lowest { $measure } among { $others }
# Two for what a statement has counted: over several characters, and in the last of several times.
in-all = { $noun-same } in all
last-time = { $noun-same } the last time
negative = -{ $of }
half = half { $of }
one-if = (1 if { $of }, otherwise 0)
amount-if = { $then } if { $condition }, otherwise { $otherwise }
lower-of = the lower of { $of }
higher-of = the higher of { $of }
lowest-of = the lowest of { $of }
highest-of = the highest of { $of }
rounded-down = { $of }, rounded down
rounded-up = { $of }, rounded up
rounded = { $of }, rounded
without-sign = { $of }, ignoring its sign
dice = { $count }d{ $sides }
between = { $low }–{ $high }
percent = { $n }%
formula = { $terms }
sign-plus = { $first } + { $next }
sign-minus = { $first } − { $next }
sign-times = { $first } × { $next }
sign-divided = { $first } ÷ { $next }
sign-modulo = { $first } modulo { $next }
sign-to = a random number from { $first } to { $next }
sign-equal = { $first } = { $next }
sign-unequal = { $first } ≠ { $next }
sign-less = { $first } < { $next }
sign-at-most = { $first } ≤ { $next }
sign-greater = { $first } > { $next }
sign-at-least = { $first } ≥ { $next }
times =
    { $n-count ->
        [1] once
        [2] twice
       *[other] { $n } times
    }
times-per = once per { $counter-single }
times-equal-to = a number of times equal to { $amount }
times-for-each = { $times } for { $each }

## Conditions: what follows "if" or "when". `$not` is empty, or the message `not`.

claim =
    { $subject-count ->
        [1] { $subject } { $deed-third }
       *[other] { $subject-subject } { $deed }
    }
not = not
have = have { $counter }
    .third = has { $counter }
have-no = have no { $counter-bare }
    .third = has no { $counter-bare }
be = are { $not } { $others }
    .third = is { $not } { $others }
be-among = are { $not } among { $others }
    .third = is { $not } among { $others }
be-a = are { $not } { $kind }
    .third = is { $not } { $kind }
be-tagged = are { $not } { $tag }
    .third = is { $not } { $tag }
be-dead = are { $not } dead
    .third = is { $not } dead
be-playable = are { $not } playable
    .third = is { $not } playable
be-upgradable = are { $not } upgradable
    .third = is { $not } upgradable
be-in = are { $not } in { $place }
    .third = is { $not } in { $place }
be-planning = are { $not } planning { $plan }
    .third = is { $not } planning { $plan }
# "It" is what a trigger hears of.
it-is = it is { $not } { $kind }
it-is-from = it is { $not } from { $kind }
comparison = { $terms }
# Of named values: "its Suit is Hearts".
value-is = { $first } is { $not } { $next }
it-is-turn = it is { $not } { $turn }
is-prevented = { $event } is { $not } prevented
is-zero = { $amount } is 0
is-not-zero = { $amount } is not 0
not-so = it is not so that ({ $condition })
there-are-any = there are any { $members }
there-are-no = there are no { $members }
there-are-exactly = there are exactly { $n } { $members }
there-are-fewer = there are fewer than { $n } { $members }
there-are-more = there are more than { $n } { $members }
there-are-at-most = there are at most { $n } { $members }
there-are-at-least = there are at least { $n } { $members }
round-is = it is round { $n }
round-is-before = it is before round { $n }
round-is-after = it is after round { $n }
round-is-at-most = it is round { $n } or earlier
round-is-at-least = it is round { $n } or later
you-are-alive = you are alive
and = { $first-same } and { $next-same }
or = { $first } or { $next }

## Moments. Those that start with `on-` are deeds, for a `claim`.

when = when { $claim }
    .now = { $claim }
next-time = the next time { $claim }
or-moment = { $first } or { $next }
moment-if = { $moment }, if { $condition }
per-turn = at most { $times } per turn
per-game = at most { $times } per game
by-all-together = by all players together
at-start-of = at the start of { $turn }
    .point = the start of { $turn }
at-end-of = at the end of { $turn }
    .point = the end of { $turn }
at-end-of-this-turn = at the end of this turn
    .point = the end of this turn
at-start-of-fight = at the start of the fight
    .point = the start of the fight
at-end-of-fight = at the end of the fight
    .point = the end of the fight
# The same in a game of players at a table.
at-start-of-game = at the start of the game
    .point = the start of the game
at-end-of-game = at the end of the game
    .point = the end of the game
at-start-of-each-round = at the start of each round
    .now = at the start of the round
at-start-of-next-round = at the start of next round
    .point = the start of next round
at-end-of-each-round = at the end of each round
    .now = at the end of the round
at-end-of-this-round = at the end of this round
    .point = the end of this round
activate = activate
while-in-play = while this card is in play
while-in = while this card is in { $place }
# The subject is a turn.
on-end = end
    .third = ends
# The subject of these two is an event.
on-event =
    triggers { $who-is ->
        [nothing] {""}
       *[other] for { $who }
    }
on-incoming-event =
    would trigger { $who-is ->
        [nothing] {""}
       *[other] for { $who }
    }
# The subject is a card.
on-card-moved =
    moves { $from-is ->
        [nothing] {""}
       *[other] from { $from }
    } { $to-is ->
        [nothing] {""}
       *[other] to { $to }
    }
on-incoming-move =
    would move { $from-is ->
        [nothing] {""}
       *[other] from { $from }
    } { $to-is ->
        [nothing] {""}
       *[other] to { $to }
    }
on-incoming-summon = would summon { $who }
on-ability-used = use { $ability }
    .third = uses { $ability }
on-outgoing-damage = would deal { $damage }
on-incoming-damage = would take { $damage }
on-incoming-health-loss = would lose Health
on-incoming-heal = would heal
on-outgoing-gain = would give { $counter }
on-incoming-gain = would gain { $counter }
on-incoming-draw = would draw a card
on-incoming-death = would die
on-incoming-play = would play { $card }
on-card-played = play { $card }
    .third = plays { $card }
on-hit = are hit
    .third = is hit
on-damage-dealt = deal { $damage }
    .third = deals { $damage }
on-damage-taken = take { $damage }
    .third = takes { $damage }
on-health-lost = lose Health
    .third = loses Health
on-healed = heal
    .third = heals
on-gained = gain { $counter }
    .third = gains { $counter }
on-lost = lose { $counter }
    .third = loses { $counter }
on-card-drawn = draw { $card }
    .third = draws { $card }
on-shuffled = shuffle
    .third = shuffles
on-summoned = are summoned
    .third = is summoned
on-died = die
    .third = dies

## Deeds: a verb with its objects. `order` and `told` make clauses of them, and `may` takes a clause's infinitive.

order = { $deed }
told =
    { $subject-count ->
        [1] { $subject } { $deed-third }
       *[other] { $subject-subject } { $deed }
    }
deed-times = { $deed-same } { $times }
# The same for a keyword or a whole statement.
statement-times = { $deed } { $times }
with-note = { $deed-same } ({ $note })
# `.point` is the form of a moment after "until".
deed-until = { $deed-same } until { $moment-point }
aimed-at = { $deed-same }, aimed at { $who }
keyword-on = { $deed } on { $who }
choose = choose { $who }
    .third = chooses { $who }
target = target { $who }
    .third = targets { $who }
choose-one = choose one
    .third = chooses one
spend = spend { $cost }
    .third = spends { $cost }
let = let { $name } be { $amount }
# Two that name some members. In the second they are a pronoun.
let-stand-for = let { $name } be { $members }
call = call { $members } { $name }
prevent-it = prevent it
cancel-card = cancel that card
skip-the-rest = skip the rest
do-nothing = do nothing
increase = increase { $value } by { $amount }
reduce = reduce { $value } by { $amount }
multiply = multiply { $value } by { $amount }
double = double { $value }
halve = halve { $value }
cap = cap { $value } at { $amount }
change = change { $value } to { $amount }
gain-this-effect = gain this effect
    .third = gains this effect
have-more = have +{ $step }
    .third = has +{ $step }
have-less = have −{ $step }
    .third = has −{ $step }
cost-more = cost { $amount } more
    .third = costs { $amount } more
cost-less = cost { $amount } less
    .third = costs { $amount } less
cost-exactly = cost { $amount }
    .third = costs { $amount }
cannot-be-played = cannot be played
may-be-played = may be played
may-be-played-if = may be played only if { $condition }
cannot-be-used = cannot be used
may-be-used = may be used
may-be-used-if = may be used only if { $condition }
cannot-be-chosen = cannot be chosen as a target
may-be-chosen = may be chosen as a target
may-be-chosen-if = may be chosen as a target only if { $condition }
cannot-end-turn = cannot end the turn while there is anything else to do
may-end-turn = may end the turn
may-end-turn-if = may end the turn only if { $condition }, or with nothing else to do

## Sentences. A body that is "mixed" starts with an order, and goes on with a condition or a statement.

sentence = { $body-capital }.
sentences = { $first } { $next }
then = { $first-same }, then { $next-same }
head = { $head }: { $body-capital }
# The body starts with another head.
heads = { $head }, { $body }
if = if { $condition }
otherwise = otherwise
# In its place, after a cost.
if-unpaid = if that cannot be paid
# The next starts with "otherwise".
branches = { $first }; { $next }
options = { $first }; or { $next }
chance = { $percent }% of the time
do-this = do this { $times }
repeat = repeat
repeat-while = repeat while { $condition }
until-it-fails = { $head } (stopping if a step fails or is declined)
for = for { $each }
have-act = have { $who } act
# The events that follow have these tags.
as = as { $tags }
# What follows is done to cards for good, and not only for this fight.
for-the-run = for the rest of the run
spend-to = { $first-same } to { $next }
spend-to-mixed = { $first } to { $next }
spend-for = { $first }: { $next-capital }
may = { $subject } may { $body }
may-mixed = { $subject } may { $body }
may-let-happen = { $subject } may have this happen: { $body-capital }
may-do-this = { $subject } may do this: { $body }
play-only-if = play only if { $condition }
use-only-if = use only if { $condition }
as-a-cost = as an additional cost
respond-by-showing = you may reveal this card from your hand
only-play-in-response = Play only as a response { $moment }.
also-play-in-response = May also be played as a response { $moment }.
only-use-in-response = Use only as a response { $moment }.
also-use-in-response = May also be used as a response { $moment }.
ability-heading = Ability “{ $name }”
ability-costs = Costs { $cost }.
paid-by-leader = { $noun-same }, paid by the leader
use-on-a-card = Use on a card in { $place }.
# The place starts with "while".
use-only = Use only { $place }.
use-limit = Use { $limit }.
use-limit-for-each-card = Use { $limit } on each card.
# A note on a change to costs.
of-each-resource = of each resource
# A note on a change to someone's resource.
on-cards-too = on cards too
statement-if = { $statement } if { $condition }
# Ends the reminder of a keyword that governs the rest.
do-what-follows = do what follows
played-face-down = Played face down.
stays-in-play = Stays in play.
exiled-after-play = Exiled after play.
goes-after-play = Goes to { $place } after play.
has-counters = Has { $counters }.
held-value = { $counter }: { $value }
# What a summoned character starts with.
stats = { $stats }.
minion-with = Minion with { $stats }.
minion-without-health = Minion without Health.
without-health = Without Health.
# The text is whole sentences.
explained = { $term }: { $text }
reminder = ({ $term }: { $text })
each-turn = Each turn
odds = { $weight } in { $total }
in-turn = Turn { $n }
in-step = Step { $n }
# After the last of some turns.
starts-over = Then it starts over.
named-turn = { $when }, { $name }
upgrades-to = Upgrades to { $card }.
has-values = One of: { $values }.
is-shared = Shared by all.
is-lasting = Lasts from fight to fight.
is-stacked = Cards of one kind form a pile.
is-shuffled = Shuffled at the start.
resets-each-turn = Goes back to { $n } at the start of each turn.
resets-each-round = Goes back to { $n } at the start of each round.
seen-by-owner = Only its owner sees it.
seen-by-nobody = Nobody sees it.
links-cards = Holds cards.
links-entities = Holds characters.
for-the-game = Holds once, for the whole game.
for-minions = Holds for each minion.
starts-with = The table starts with { $things }.
cards-in-place = { $cards } in { $place }
so-many-of = { $n } × { $card }
highest-score-wins = The highest score wins.
lowest-score-wins = The lowest score wins.
score-is = Your score is { $amount }.
tie-goes-to-higher = A tie then goes to the higher value of: { $amount }.
tie-goes-to-lower = A tie then goes to the lower value of: { $amount }.
# Two notes on an intent.
only-if = only if { $condition }
in-a-row = at most { $times } in a row

## Punctuation

list = { $first }, { $next }
list-end = { $first } and { $next }
notes = { $first }; { $next }
bracketed = ({ $inside })
quoted = “{ $text }”
decimal-mark = {"."}
# Goes after a number that another would follow.
between-numbers = ,
# The same, before a name that starts with a digit.
before-digits = {" ×"}

## Questions

ask-target = Choose a target.
ask-number = Choose a number from { $low } to { $high }.
ask-option = Choose one.
ask-cards = Choose cards.
ask-targets = Choose targets.
ask-some-options = Choose among the options.
ask-options = Choose { $n }.
ask-order = Put the cards in order, from first to last.
ask-to-respond = Respond?
# `.now` is the form of a moment that has come. The note is empty, or one of the next two.
occasion =
    { $moment-now-capital }{ $note-is ->
        [nothing] {""}
       *[other] {" "}({ $note })
    }.
ask-response = { $occasion } Respond?
with-source = source: { $who }
with-target = target: { $who }
ask-to-go-on = Go on?
ask-whether = { $body-capital }?
ask-whether-mixed = { $body-capital }?
answer-option = Option { $n }
answer-yes = Yes
answer-no = No
wanted-picks = { $high } of the candidates, each once
wanted-picks-between = { $low } to { $high } of the candidates, each once
wanted-number = a whole number from { $low } to { $high }

## Refusals. From here on, slots hold plain text, which has no forms.

refusal-busy = another action is under way
refusal-over = the encounter is over
refusal-already-started = the encounter has already started
refusal-between-fights = there are no turns between fights
refusal-out-of-turn = it is not this player's turn
refusal-no-turn = it is no player's turn: has the encounter been started?
refusal-not-in-hand = the card is not in the player's hand
refusal-no-ability = the player's side has no such ability
refusal-forbidden = { $by } forbids playing this card
refusal-unusable = { $by } forbids using this ability
refusal-own-condition = the condition of { $by } is not met
refusal-cannot-end-turn = { $by } forbids ending the turn now
refusal-untargetable = { $by } forbids that target
refusal-none-targetable = { $by } leaves it no target
refusal-too-dear = because of { $by } it takes { $cost }, and there is { $has }
refusal-only-responds = it is only for responding to an event
refusal-used-up = it has been used as often as is allowed
refusal-no-room = there is no room for another card in play
refusal-cannot-afford = it takes { $cost }, and there is { $has }
refusal-requirement = a requirement is not met: { $condition }
refusal-failed = the action could not be carried out
refusal-hidden = a hidden card stands in the way
refusal-no-target = there is no target for it
refusal-wrong-target = it cannot be aimed at that target
refusal-takes-no-target = it takes no target
refusal-no-question = no question is open
refusal-wrong-answer = the answer must be { $wanted }
refusal-nothing-to-cancel = no action is under way
refusal-nothing-to-undo = there is nothing to undo
refusal-nothing-to-redo = there is nothing to redo
refusal-not-yours = that is not for this player to do
refusal-revealed = the action has revealed a hidden card, a random draw or another player's answer
# The kind and the place are English words of the engine's.
refusal-foreign = that { $kind } does not belong to this game
refusal-wrong-place = the script was checked for another place: { $place }
limit-steps = the action took more steps than `StepLimit` allows
limit-triggers = triggers nested more than { $most } deep
limit-modifiers = modifiers and costs read one another more than { $most } deep
limit-work = the action did more work than any one action may
limit-entities = a game has at most { $most } entities
limit-cards = a game has at most { $most } cards
limit-listeners = a game has at most { $most } triggers and modifiers at once
limit-kept = a game keeps at most { $most } links, extra turns, grants, DELAYs and things that those remember
limit-data = the game's own data would be larger than { $most } MiB, or nest more than 32 deep
limit-in = { $limit }, in { $scripts }
limit-scripts = { $first }, and { $next }

## The log

log-about = { $who }: { $what }
log-counter = { $who }: { $what } { $old } → { $new }
log-shuffled = { $who }: { $what } shuffled
log-enters = { $who } enters on side { $what }
log-leaves = { $who } leaves
log-becomes = { $old } becomes { $new }
log-made = { $what } is made for { $who }
log-script = { $card }: its script is { $what }
log-first-script = { $card } has its first script again
log-grant = { $card } gains a grant
log-grant-lost = { $card } loses a grant
# In English it is a window's name. In other languages it is a moment: "the next time you are hit".
log-delay = { $who } waits for { $what }
log-signal = signal: { $what }
log-undone = { $what } (undone)
log-turn = round { $what }: the turn of { $who }
log-won = side { $what } wins
log-draw = the encounter is a draw
log-defeat = the encounter is lost
log-will-win = side { $what } has met a condition for winning
log-out = side { $what } is out
log-game-ends = the game is about to end
log-turn-ends = the turn is about to end
log-goes-next = { $who } goes next
log-extra-turn = { $who } gets an extra turn
log-will-skip = { $who } will skip a turn
log-skips = { $who } skips a turn
log-reversed = the turn order is reversed
log-row = { $who } changes place in its row
log-silenced = { $who } is silenced
log-linked = { $who }: { $what } is added to { $link }
log-unlinked = { $who }: { $what } is taken from { $link }
log-revealed = { $card } is revealed
log-revealed-to = { $card } is revealed to { $what }
log-dies = { $who } dies
log-lives = { $who } lives
log-side = { $who } goes over to side { $what }
log-x = { $card }: X is { $what }
log-destination = { $card } will go to { $what }
log-zone-of = { $what } of { $who }
log-no-zone = no zone
log-gone = out of the game
log-unknown-entity = entity { $n }
log-unknown-card = card { $n }
log-unknown-ability = ability { $n }
# What caused a change.
log-by-intent = intent
log-by-script = script
log-by-game = the game
log-by-host = the host
log-by-card = card `{ $name }`
log-by-status = status `{ $name }`
log-by-rule = rule `{ $name }`
log-by-ability = ability `{ $name }`
log-by-entity = entity `{ $name }`
log-by-intent-of = an intent of `{ $name }`
# What came of a requirement, an ELSE or a MAY.
log-holds = holds
log-fails = fails
log-runs = runs
log-skipped = skipped
log-yes = yes
log-no = no

## The `cardscript` program: the headings of `describe`, and the table of `play`.

describe-cards = Cards
describe-statuses = Statuses
describe-rules = Rules
describe-entities = Entities
describe-resources = Resources
describe-zones = Zones
describe-links = Links
describe-encounters = Encounters
describe-score = Score
table-plays = { $who } plays { $what }
table-plays-on = { $who } plays { $what } on { $target }
table-uses = { $who } uses { $what }
table-uses-on = { $who } uses { $what } on { $target }
table-ends-turn = { $who } ends the turn
table-picks = { $who } picks { $what }
table-picks-nothing = { $who } picks nothing
table-picks-in-secret = { $who } picks in secret
table-a-card = a card
table-cards = { $n } cards
table-card-made = a card is made
table-card-changes = a card changes
table-too-long-to-log = the rest of this action is too long for the log
table-table = Table
table-log = Log
table-zones = Statuses and zones
table-round = round { $n }
table-turn-of = { $who }'s turn
table-wins = { $who } wins
table-draw = It is a draw
table-the-end = The end
table-verdict = { $what } in round { $n }.
table-waiting = Waiting
table-thinks = { $who } is thinking…
table-seeks-a-hint = Looking for a hint…
table-no-hint = There is nothing for you to decide now.
table-hint = Hint: { $what }. Enter does it.
table-so-many-piles = { $n } piles
table-hint-play = play { $what }
table-hint-play-on = play { $what } on { $target }
table-hint-use = use { $what }
table-hint-use-on = use { $what } on { $target }
table-hint-end = end the turn
table-hint-pass = pass
table-hint-respond = respond with { $what }
table-hint-pick = pick { $what }
table-hint-nothing = pick nothing
table-hint-order = put them in the order { $what }
table-cut-short = { $who }'s turn has gone on too long, and is cut short
table-enters = { $who } enters
table-takes = { $who } takes { $what }
table-takes-all = { $who } takes the { $zone }
table-out = out of the game
table-reveals = { $who } reveals { $what }
table-trace = Trace
table-likely = Likely:
table-only = only { $what }
table-none-left = no { $what }
table-priced-in = { $zone }, with prices in { $what }
table-pass = Pass the keyboard to { $who }.
table-ready = Ready
table-start = Start
table-end-turn = End turn
table-ability = ability
table-hand-of = Hand of { $who }
table-not-your-turn = it is not your turn
table-choose-target = { $what }: Choose a target.
table-hidden-asker = A card
table-script-asker = The script
table-type-answer = Type the answer
table-marked = { $n } marked.
table-cannot-play = Cannot be played: { $why }.
table-refused = Refused: { $why }.
table-preview = Preview: { $what }
table-preview-on = Preview: { $what } on { $target }
table-dies = dies
table-may-die = may die
table-range = { $least }–{ $most }
table-maybe-a-card = perhaps a card
table-up-to-cards = up to { $n } cards
table-dead = dead
table-next = next:
table-moves-to = { $what } to { $zone }
table-nothing-changes = nothing changes
table-then-asks = then it asks
table-then-chance = then it is up to chance
table-then-hidden = then it depends on a hidden card
table-side = side { $n }
table-by-name = by name
table-hidden = { $n } hidden
table-cannot-use = Not now: { $why }.
table-defeat = The game is lost
table-score = Score { $n }
table-silenced = silenced
table-revealed = revealed: { $what }
table-piles = { $n } piles, the lowest { $what }
table-uses-with = { $what } ({ $card })
table-some-of = { $n } of { $all }
table-choose-card = { $what }: Choose a card.
table-no-response = Pass
table-responds = { $who } responds with { $what }
table-order = In this order: { $what }
table-marked-these = { $n } marked: { $what }
table-something-hidden = something hidden
table-in-brief = in brief
