### Simplified Chinese. Machine-translated: a model wrote this, and no native speaker has reviewed it.
###
### A name may give `.class`, its measure word. Without one, a card has 张, a character 个, a status 层 and a resource 点.
###
### A relative clause goes between a phrase's `.front` (its place and determiner) and its `.back` (its kind). `.alone` is
### its form with no determiner. `.particle` tells what a noun is built on, and `.verb` that it has a place or a rank.

## Nouns

noun-card = 牌
    .gender = card
    .class = 张
noun-character = 角色
    .class = 个
noun-foe = 敌人
    .class = 个
noun-ally = 友方角色
    .class = 个
noun-minion = 随从
    .class = 个
noun-player = 玩家
    .class = 名
noun-one = 角色
    .class = 个
noun-target = 目标
    .class = 个
noun-first-target = 最初的目标
noun-cards-target = 该牌的目标
noun-causing-card = 来源牌
    .gender = card
    .class = 张
noun-source = 来源
noun-attacker = 攻击者
noun-summoner = 召唤者
noun-killer = 击杀者
noun-leader = 领袖
noun-holder = 持有者
noun-owner = 拥有者
noun-chooser = 选择者
noun-neighbour = 相邻者
    .class = 个
noun-table = 牌桌
noun-ability = 能力
    .class = 个
noun-abilitys-target = 该能力的目标
noun-abilitys-card = 该能力所涉及的牌
    .gender = card
    .class = 张
noun-card-being-played = 正在打出的牌
    .gender = card
    .class = 张
noun-option = 选项
    .class = 个
noun-empty-pile = 空牌堆
    .class = 个
noun-name = 名称
noun-position = 位置
noun-score = 得分
noun-turn = 回合
noun-move = 行动
    .class = 次
noun-effect = 效果
    .class = 个
noun-damage = 伤害
    .class = 点
noun-cost = 费用
    .class = 点
noun-status = 状态
    .class = 层
    .particle = status
noun-resource = 资源
    .class = 点
noun-tag = 类别
    .class = 种
noun-link = 关联对象
    .class = 个
noun-links = 关联对象
    .class = 个
noun-zone = 区域
    .class = 个
noun-health = 生命
    .class = 点
noun-max-health = 生命上限
    .class = 点
noun-deck = 牌库
noun-hand = 手牌
    .particle = hand
noun-discard-pile = 弃牌堆
noun-exile-pile = 放逐区
noun-play-area = 场地区
noun-copy = 复制品
    .gender = card
    .class = 张
noun-amount = 该数量
noun-amount-gained = 获得的数量
noun-amount-lost = 失去的数量
noun-cost-paid = 所支付费用
noun-damage-dealt = 所造成伤害
noun-healing = 该治疗量
noun-health-lost = 所失去生命
noun-loss = 该生命损失
noun-last-amount = 上一个效果的数值
noun-round-number = 当前轮数
noun-stacks = 层数
noun-value = 该数值
noun-usual-amount = 原本的数量
noun-usual-cost = 原本的费用
noun-usual-playability = 原本能否打出
noun-usual-permission = 原本是否允许

## Adjectives

adjective-random = 随机{ $noun }
adjective-different = 各不相同的{ $noun }
adjective-other = 其他{ $noun }
    .another = { $noun }
adjective-enemy = 敌方{ $noun }
adjective-allied = 友方{ $noun }
adjective-drawn = 抽到的{ $noun }
adjective-selected = 所选{ $noun }
adjective-created = 所生成的{ $noun }
adjective-unblocked = 未被格挡的{ $noun }
adjective-next = 下个{ $noun }
adjective-following = 下一名{ $noun }
adjective-previous = 上一名{ $noun }
adjective-active = 当前回合{ $noun }
adjective-fallen = 已阵亡的{ $noun }
adjective-remaining = 其余的{ $noun }
adjective-playable = 可打出的{ $noun }
adjective-upgradable = 可升级的{ $noun }
adjective-top =
    { $noun-is ->
        [noun-card] 顶部的一张牌
        [counted] { $noun-particle ->
            [noun-card] 顶部的{ $noun }
           *[other] 中最靠上的{ $noun }
        }
       *[other] 中最靠上的一{ $noun-class }{ $noun }
    }
    .front =
        中最靠上的{ $noun-is ->
            [counted] { $noun-front }
           *[other] 一{ $noun-class }
        }
    .back = { zh-without-count }
    .verb = ranked
adjective-oldest = { adjective-oldest.front }{ zh-without-count }
    .front =
        中最早放入的{ $noun-is ->
            [counted] { $noun-front }
           *[other] 一{ $noun-class }
        }
    .back = { zh-without-count }
    .verb = ranked
adjective-first =
    中的{ $noun-is ->
        [counted] 前{ $noun }
       *[other] 第一{ $noun-class }{ $noun }
    }
    .front =
        中{ $noun-is ->
            [counted] 前{ $noun-front }
           *[other] 第一{ $noun-class }
        }
    .back = { zh-without-count }
    .verb = ranked
adjective-bottom =
    { $noun-is ->
        [noun-card] 底部的一张牌
        [counted] { $noun-particle ->
            [noun-card] 底部的{ $noun }
           *[other] 中最靠下的{ $noun }
        }
       *[other] 中最靠下的一{ $noun-class }{ $noun }
    }
    .front = 中最靠下的{ zh-so-many }
    .back = { zh-without-count }
    .verb = ranked
adjective-newest = { adjective-newest.front }{ zh-without-count }
    .front = 中最晚放入的{ zh-so-many }
    .back = { zh-without-count }
    .verb = ranked
adjective-last = 中的最后{ zh-so-many }{ zh-without-count }
    .front = 中最后{ zh-so-many }
    .back = { zh-without-count }
    .verb = ranked
ordinal-first =
    { $noun-is ->
        [counted] 前{ $noun }
       *[other] 第一{ $noun-class }{ $noun }
    }
ordinal-last = 最后{ zh-so-many }{ zh-without-count }
zh-so-many =
    { $noun-is ->
        [counted] { $noun-front }
       *[other] 一{ $noun-class }
    }
zh-without-count =
    { $noun-is ->
        [counted] { $noun-back }
       *[other] { $noun }
    }
tagged =
    { $noun-is ->
        [noun-ally] 友方{ $tag }角色
       *[other] { $tag }{ $noun }
    }
non = 非{ $tag }{ $noun }
its-own = { $noun }（以执行者为准）
tags = { $first }、{ $next }

## Determiners and pronouns

a =
    { $noun-is ->
        [adjective-other] 另一{ $noun-class }{ $noun-another }
       *[other] 一{ $noun-class }{ $noun }
    }
    .front = 一{ $noun-class }
    .front-alone = {""}
    .back = { $noun }
    .alone = { $noun }
    .open = 数量等同于
    .close = 的{ $noun }
the =
    { $noun-is ->
        [noun-damage] 该{ $noun }
       *[other] { $noun }
    }
    .front =
        { $noun-verb ->
            [ranked] { $noun-front }
           *[other] {""}
        }
    .back =
        { $noun-verb ->
            [ranked] { $noun-back }
           *[other] { $noun }
        }
this = 此{ $noun }
that =
    { $noun-is ->
        [noun-amount] { $noun }
       *[other] 该{ $noun }
    }
all = 所有{ $noun }
    .front = 所有
    .back = { $noun }
each = 每{ $noun-class }{ $noun }
    .front = 每{ $noun-class }
    .front-alone = {""}
    .back = { $noun }
    .alone = { $noun }
    .particle = { $noun-is }
each-value = 所有{ $noun }
a-value = 一种{ $noun }
any = 任一{ $noun }
    .front = 任一
    .back = { $noun }
no = 没有任何{ $noun }
    .front = 没有任何
    .back = { $noun }
plural = { $noun }
    .front = {""}
    .particle = { $noun-is }
one-of = { $others-one }
first-of = { $others }中的第一{ $noun-class }
each-of = { $others }中的每一{ $noun-class }
    .alone = { $others }
any-of = { $others }中的任意一{ $noun-class }
none-of = { $others }中没有一{ $noun-class }
each-one = 其各自
everyone = 所有角色
anyone = 任一角色
any-counter = 状态或资源
those-summoned = 被召唤者
all-these = { $first }和{ $next }
you = 你
it = 该{ zh-sort }
them = 这些{ zh-sort }
# Chinese has no genders, so `.gender` only tells cards from characters.
zh-sort =
    { $noun-gender ->
        [card] 牌
       *[character] 角色
    }

## Owners and places. `.inside` is the form before 中, and `.figure` that of a counter as a number.

whose = { zh-owner }{ $noun }
    .inside =
        { $owner-is ->
            [you] 你{ $noun }
           *[other] { zh-owner }{ $noun }
        }
    .figure = { zh-owner }{ $noun }{ zh-stacks }
    .one = { zh-owner }一{ $noun-class }{ $noun }
zh-owner =
    { $owner-is ->
        [it] 其
       *[other] { $owner }的
    }
zh-stacks =
    { $noun-particle ->
        [status] { $noun-class }数
       *[other] {""}
    }
the-of = { $owner }的{ $noun }
    .figure = { $owner }的{ $noun }{ zh-stacks }
    .one = { $owner }的一{ $noun-class }{ $noun }
total = { $owner }的{ $noun }{ zh-stacks }总和
in-place =
    { $place-inside }中{ $noun-is ->
        [no] {""}
       *[other] 的
    }{ $noun }
    .front = { $place-inside }中{ $noun-front }
    .front-alone = { $place-inside }中{ $noun-front-alone }
    .back = { $noun-back }
    .alone =
        { $noun-particle ->
            [noun-card] { $place-particle ->
                [hand] { $place }
               *[other] { $place-inside }中的卡牌
            }
           *[other] { $place-inside }中的{ $noun-alone }
        }
    .verb = placed
from-place = { $place-inside }中的{ $noun }
    .front = { $place-inside }中{ $noun-front }
    .back = { $noun-back }
    .where = { $place-inside }中的
    .what = { $noun }
of-place = { $place-inside }{ $noun }
    .front = { $place-inside }{ $noun-front }
    .back = { $noun-back }
from-among = { $place }中的{ $noun-same }
among = { $others }中的{ $noun-same }
together = { $noun }（合为一组）
or-place = { $noun }或{ $other }
with-highest = { $noun-front }所有{ $measure }最高的{ $noun-back }
    .alone = { $noun-front }{ $measure }最高的{ $noun-back }
with-lowest = { $noun-front }所有{ $measure }最低的{ $noun-back }
    .alone = { $noun-front }{ $measure }最低的{ $noun-back }
ranked-highest = { $measure }最高的{ zh-so-many }{ zh-without-count }
ranked-lowest = { $measure }最低的{ zh-so-many }{ zh-without-count }
sorted-by = 按{ $measure }从低到高排列
first-of-each = 每种{ $measure }只取第一个
different-values = { $others }中不同{ $measure }的
in-turn-after = { $who }的下一名{ $noun }
in-turn-before = { $who }的上一名{ $noun }
that-summoned = 召唤了{ $who }的{ $noun }
in-question = 所考察的{ $noun }
ability-called = “{ $name }”{ $noun }
noun-in-brackets = （{ $noun }）
value-of =
    { $amount-is ->
        [one-if] { $amount }
        [amount-if] { $amount }
       *[other] （{ $amount }）
    }
if-it-is = { $noun }（仅当其为{ $kind-alone }时）
noun-with-note = { $noun }（{ $note }）

## Relative clauses

narrowed = { $noun-front }{ $clause }的{ $noun-back }
    .alone = { $noun-front-alone }{ $clause }的{ $noun-back }
    .front = { $noun-front }
    .back = { $clause }的{ $noun-back }
both-clauses = { $first }且{ $next }
with = 拥有{ $counter }
with-no = 没有{ $counter }
owned-by = 属于{ $owner }
that-is = { $deed }
whose-value = { $condition }
where = 满足“{ $condition-unbracketed }”

## Amounts with their nouns. `.open` and `.close` go around the number that an amount is multiplied by.

counted = { zh-count }{ $noun }
    .front = { zh-count }
    .back = { $noun }
    .open =
        { zh-as-many }等同于{ $amount-count ->
            [1] {""}
           *[other] （{ $amount-operand }×
        }
    .close =
        { $amount-count ->
            [1] {""}
           *[other] ）
        }的{ $noun }
    .particle = { $noun-is }
zh-count =
    { $amount-is ->
        [formula] （{ $amount }）
       *[other] { $amount }
    }{ $noun-class }
zh-as-many =
    { $noun-is ->
        [noun-damage] {""}
        [noun-health] {""}
        [own] {""}
       *[other] 数量
    }
up-to = 至多{ $noun }
    .front = 至多{ $noun-front }
    .back = { $noun-back }
any-number = 任意数量的{ $noun }
    .front = 任意数量的
    .back = { $noun }
equal-to = { zh-as-many }等同于{ $amount-operand-figure }的{ $noun }
at-most = 数量不超过{ $amount-operand }的{ $noun }
for-each =
    { $noun-is ->
        [a] { $noun-open }{ $amount-alone }数量{ $noun-close }
        [counted] { $noun-open }{ $amount-alone }数量{ $noun-close }
       *[other] { $noun }（张数乘以{ $amount-alone }数量）
    }

## Amounts. `.operand` is the form inside a longer phrase.

number-of = { $of-alone }数量
sum-over = { $others }各自的（{ $amount }）之和
highest-among = { $others }中{ $measure }的最大值
lowest-among = { $others }中{ $measure }的最小值
in-all = { $noun }总和
last-time = 最后一次{ $noun }
negative = -{ $of }
half = { $of-figure }的一半
one-if = （若{ $of }则为1，否则为0）
amount-if = （若{ $condition }则为{ $then }，否则为{ $otherwise }）
lower-of = { $of }中的较小值
higher-of = { $of }中的较大值
lowest-of = { $of }中的最小值
highest-of = { $of }中的最大值
rounded-down = { $of-operand }（向下取整）
rounded-up = { $of-operand }（向上取整）
rounded = { $of-operand }（四舍六入五成双）
without-sign = { $of-operand }的绝对值
dice = { $count }d{ $sides }
between = { $low }～{ $high }
percent = { $n }%
formula = { $terms }
    .figure = { $terms-figure }
    .operand = （{ $terms }）
    .operand-figure = （{ $terms }）
sign-plus = { $first-figure }+{ $next-figure }
sign-minus = { $first-figure }−{ $next-figure }
sign-times = { $first-figure }×{ $next-figure }
sign-divided = { $first-figure }÷{ $next-figure }
sign-modulo = { $first-figure }除以{ $next-figure }的余数
    .figure = （{ $first-figure }除以{ $next-figure }的余数）
sign-to = { $first-figure }至{ $next-figure }之间的随机整数
sign-equal = { $first-figure }={ $next-figure }
sign-unequal = { $first-figure }≠{ $next-figure }
sign-less = { $first-figure }<{ $next-figure }
sign-at-most = { $first-figure }≤{ $next-figure }
sign-greater = { $first-figure }>{ $next-figure }
sign-at-least = { $first-figure }≥{ $next-figure }
# `.after` is the form that follows a deed.
times = { $n-operand }次
    .after = （执行{ $n-operand }次）
    .after-short = { $n-operand }次
    .alone = { $n-operand }
    .particle =
        { $n-count ->
            [1] once
           *[other] several
        }
times-per = 等同于{ $counter }{ $counter-class }数的次数
    .after = （执行次数等同于{ $counter }{ $counter-class }数）
times-equal-to = 等同于{ $amount-operand-figure }的次数
    .after = （执行次数等同于{ $amount-operand-figure }）
times-for-each = 等同于{ zh-times-each }的次数
    .after = （执行次数等同于{ zh-times-each }）
zh-times-each =
    { $times-particle ->
        [once] { $each-alone }数量
       *[several] （{ $times-alone }×{ $each-alone }数量）
    }

## Conditions

claim = { $subject }{ $deed }
    .next = { $subject }下一次{ $deed }
not = 不
have = 拥有{ $counter }
have-no = 没有{ $counter }
be = { $not }是{ $others }
be-among = { $not }属于{ $others }
be-a = { $not }是{ $kind-alone }
be-tagged = { $not }是{ $tag }
be-dead =
    { $not-is ->
        [nothing] 已死亡
       *[not] 未死亡
    }
be-playable = { $not }可打出
be-upgradable = { $not }可升级
be-in = { $not }在{ $place }中
be-planning = { $not }准备进行{ $plan-alone }
it-is = 其{ $not }为{ $kind-alone }
it-is-from =
    其{ $not-is ->
        [nothing] {""}
       *[not] 并非
    }来自{ $kind-alone }
comparison = { $terms }
value-is = { $first }{ $not }是{ $next }
it-is-turn = 当前{ $not }是{ $turn }
is-prevented =
    { $event }{ $not-is ->
        [nothing] {""}
       *[not] 未
    }被防止
is-zero = { $amount-operand }为0
is-not-zero = { $amount-operand }不为0
not-so = “{ $condition }”不成立
there-are-any =
    { $members-is ->
        [in-place] { $members-front }有{ $members-back }
        [narrowed] { $members-verb ->
            [placed] { $members-front }有{ $members-back }
           *[other] 存在{ $members }
        }
       *[other] 存在{ $members-alone }
    }
there-are-no =
    { $members-is ->
        [in-place] { $members-front }没有{ $members-back }
        [narrowed] { $members-verb ->
            [placed] { $members-front }没有{ $members-back }
           *[other] 不存在{ $members }
        }
       *[other] 不存在{ $members-alone }
    }
there-are-exactly = { $members-alone }数量恰好为{ $n }
there-are-fewer = { $members-alone }数量少于{ $n }
there-are-more = { $members-alone }数量多于{ $n }
there-are-at-most = { $members-alone }数量至多为{ $n }
there-are-at-least = { $members-alone }数量至少为{ $n }
round-is = 当前是第{ $n }轮
round-is-before = 当前轮数小于{ $n }
round-is-after = 当前轮数大于{ $n }
round-is-at-most = 当前是第{ $n }轮或更早
round-is-at-least = 当前是第{ $n }轮或更晚
you-are-alive = 你存活
and =
    { $first }{ $next-is ->
        [order] 并
        [told] ，并且
       *[other] 且
    }{ $next }
or = { $first }或{ $next }

## Moments

when = 每当{ $claim }时
    .now = { $claim }
    .single = 当{ $claim }时
next-time =
    { $claim-is ->
        [claim] { $claim-next }
       *[other] 下一次{ $claim }
    }时
or-moment = { $first-same }或{ $next-same }
moment-if = { $moment-same }（若{ $condition-unbracketed }）
per-turn = 每回合限{ $times }
per-game = 每局限{ $times }
by-all-together = 所有玩家合计
at-start-of = { $turn }开始时
at-end-of = { $turn }结束时
at-end-of-this-turn = 本回合结束时
at-start-of-fight = 战斗开始时
at-end-of-fight = 战斗结束时
at-start-of-game = 游戏开始时
at-end-of-game = 游戏结束时
at-start-of-each-round = 每轮开始时
    .now = 本轮开始时
at-start-of-next-round = 下一轮开始时
at-end-of-each-round = 每轮结束时
    .now = 本轮结束时
at-end-of-this-round = 本轮结束时
activate = 启动
while-in-play = 此牌在场期间
while-in = 只要此牌在{ $place-inside }中
    .single = 此牌在{ $place-inside }中时
on-end = 结束
on-event = { zh-to-who }触发
on-incoming-event = 将要{ zh-to-who }触发
on-card-moved =
    { $to-is ->
        [nothing] { $from-is ->
            [nothing] 改变所在区域
           *[other] 离开{ $from }
        }
       *[other] { $from-is ->
            [nothing] {""}
           *[other] 从{ $from }
        }移入{ $to }
    }
on-incoming-move = 将要{ on-card-moved }
on-incoming-summon = 将要召唤{ $who }
on-ability-used = 使用{ $ability-alone }
on-outgoing-damage = 将要造成{ $damage }
on-incoming-damage = 将要受到{ $damage }
on-incoming-health-loss = 将要失去生命
on-incoming-heal = 将要回复生命
on-outgoing-gain = 将要给予{ $counter }
on-incoming-gain = 将要获得{ $counter }
on-incoming-draw = 将要抽一张牌
on-incoming-death = 将要死亡
on-incoming-play = 将要打出{ $card }
on-card-played = 打出{ $card }
on-hit = 被命中
on-damage-dealt = 造成{ $damage }
on-damage-taken = 受到{ $damage }
on-health-lost = 失去生命
on-healed = 回复生命
on-gained = 获得{ $counter }
on-lost = 失去{ $counter }
on-card-drawn = 抽到{ $card }
on-shuffled = 洗牌
on-summoned = 被召唤
on-died = 死亡

## Deeds

zh-to-who =
    { $who-is ->
        [nothing] {""}
       *[other] 对{ $who }
    }
order = { $deed }
told = { $subject }{ $deed }
deed-times =
    { $deed }{ $deed-particle ->
        [short] { $times-after-short }
       *[other] { $times-after }
    }
statement-times = { $deed }{ $times-after }
with-note = { $deed }（{ $note }）
deed-until = { $deed }，直到{ $moment }
aimed-at = 对{ $who }{ $deed }
keyword-on = { $deed }（对{ $who }）
choose = 选择{ $who }
target = 以{ $who }为目标
choose-one = 选择一项
spend = 支付{ $cost }
let = 设{ $name }为{ $amount }
let-stand-for = 将{ $members }记为{ $name }
call = 将{ $members }记为{ $name }
prevent-it = 防止之
cancel-card = 反制该牌
skip-the-rest = 跳过其余效果
do-nothing = 什么也不做
# A bare 使该伤害增加你的力量 would say that the damage raises your Might.
zh-by =
    { $amount-is ->
        [own] { $amount }
        [counted] { $amount }
        [percent] { $amount }
        [dice] { $amount }
        [between] { $amount }
        [formula] { $amount-operand }
       *[other] 等同于{ $amount-operand-figure }的数值
    }
increase = 使{ $value }增加{ zh-by }
reduce = 使{ $value }减少{ zh-by }
multiply = 使{ $value }乘以{ $amount-operand }
double = 使{ $value }翻倍
halve = 使{ $value }减半
cap = 使{ $value }至多为{ $amount-operand }
change = 将{ $value }改为{ $amount-operand }
gain-this-effect = 获得以下效果
have-more = 额外拥有{ $step }
have-less =
    { $step-is ->
        [counted] 的{ $step-back }减少{ $step-front }
       *[other] 少拥有{ $step }
    }
cost-more = 的费用增加{ zh-by }
cost-less = 的费用减少{ zh-by }
cost-exactly = 的费用变为{ $amount }
cannot-be-played = 不能被打出
may-be-played = 可以被打出
may-be-played-if = 仅当{ $condition }时才能被打出
cannot-be-used = 不能使用
may-be-used = 可以使用
may-be-used-if = 仅当{ $condition }时才能使用
cannot-be-chosen = 不能被选为目标
may-be-chosen = 可以被选为目标
may-be-chosen-if = 仅当{ $condition }时才能被选为目标
cannot-end-turn = 不能结束回合（除非没有其他可做的行动）
may-end-turn = 可以结束回合
may-end-turn-if = 仅当{ $condition }或没有其他可做的行动时才能结束回合

## Commands

command-damage = { zh-to-who }造成{ $n }
    .particle = short
command-damage-self = 受到{ $n }
command-losehealth = 失去{ $n }
command-heal = 回复{ $n }点生命
command-heal-formula = 回复{ $n }
command-kill = 消灭{ $who }
command-kill-self = 死亡
command-applystatuseffectstacks = { zh-to-who }施加{ $n }
command-applystatuseffectstacks-lose = 失去{ $n }
command-applystatuseffectstacks-gain = 获得{ $n }
command-removestatuseffectstacks = 失去{ $n }
command-setstatuseffectstacks = 将{ $status }设为{ $n-operand }
command-setstatuseffectstacks-zero = 失去所有{ $status }
command-gain = 获得{ $n }
command-gain-lose = 失去{ $n }
command-gain-increase = 使{ $counter }增加{ zh-by-n }
command-gain-reduce = 使{ $counter }减少{ zh-by-n }
zh-by-n =
    { $n-is ->
        [own] { $n }
        [dice] { $n }
        [between] { $n }
        [formula] { $n-operand }
       *[other] 等同于{ $n-operand-figure }的数值
    }
command-set = 将{ $counter }设为{ $n-operand }
command-set-zero = 失去所有{ $counter }
command-removestacks = 移除{ $n }
command-clearstacks = 移除所有{ $status }
command-drainboth = 使{ $a }和{ $b }各减少两者中的较小值
command-drainboth-first = 消耗{ $a }以等量抵消{ $b }
command-drainboth-second = 消耗{ $b }以等量抵消{ $a }
command-draw = 抽{ $n }
command-movecardtozone = 将{ $selected }置入{ $zone }
command-movecardtozone-top = 将{ $selected }置于{ $zone }顶部
command-movecardtozone-bottom = 将{ $selected }置于{ $zone }底部
command-movecardtozone-shuffle = 将{ $selected }洗入{ $zone }
command-movecardtozone-from-hand = 弃置{ $selected }
command-movecardtozone-discard = 弃置{ $selected }
command-movecardtozone-exile = 放逐{ $selected }
command-movecardtozone-new = 将{ $selected }加入{ $zone }
command-add = 将{ $selected }洗入{ $deck }
command-shuffle = 将{ $deck }洗牌
command-shuffle-zone = 将{ $zone }洗牌
command-remove = 将{ $selected }移出游戏
command-cardtarget = 选定{ $cards }
command-cardtarget-top = 选定{ $cards }
command-cardtarget-oldest = 选定{ $cards }
command-cardtarget-first = 选定{ $cards }
command-choosecards = 选择{ $cards }
command-choosecards-other = 选定{ $cards }
command-choosecards-other-cards = { $n }（由{ $who }选择）
command-chooseupto = 选择{ $cards }
command-chooseupto-other = 选定{ $cards }
command-chooseupto-other-cards = { $n }（由{ $who }选择）
command-chooserandomly = 选定{ $cards }
command-choosenumber = 选择一个从{ $low-operand }到{ $high-operand }的整数
command-generatecard = 生成{ $cards }
command-generaterandom = 生成{ $cards }
command-generaterandom-one = 生成{ $cards }
command-copycards = 生成{ $cards }
command-copycards-cards = { $selected }的{ $n }
command-transform = 将{ $selected }变为{ $card }
command-summon = 召唤{ $n }
command-destination = 使{ $selected }在打出后进入{ $zone }
command-destination-instead = 改为将该牌置入{ $zone }
command-play = 免费打出{ $selected }
command-replay = 再次执行{ $selected }的效果
command-emit = { zh-to-who }触发{ $event }
command-emit-amount = { zh-to-who }触发{ $event }（{ $n }）
command-signal = 宣告{ $name }
command-logint = 记录{ $n }
command-goto = 前往{ $name }
command-leave = 离开
command-topcards = 选定{ $cards }
command-reveal =
    { $who-is ->
        [nothing] {""}
       *[other] 向{ $who }
    }展示{ $selected }
command-reveal-self = 查看{ $selected }
command-choosebetween = 选择{ $cards }
command-choosebetween-cards = { $selected }中的{ $low-operand }至{ $high-operand }张
    .gender = card
command-choosebetween-other = 选定{ $cards }
command-choosebetween-other-cards = { command-choosebetween-cards }（由{ $who }选择）
    .gender = card
command-choosebetween-up-to = 选择{ $cards }
command-choosebetween-plain = 选择{ $cards }
command-choosebetween-plain-cards =
    { $high-is ->
        [from-place] { $high-where }{ $low }至{ $high-what }
       *[other] { $high }（可少选，至少{ $low }张）
    }
    .gender = card
command-arrange = 排列{ $cards }
command-arrange-cards = { $selected }（以任意顺序）
command-arrange-other = 选定{ $cards }
command-arrange-other-cards = { $selected }（顺序由{ $who }决定）
command-choosetargets = 选择{ $n }
command-choosetargets-up-to = 选择{ $most }
command-choosetargets-plain =
    选择{ $most-is ->
        [counted] { $n }至{ $most }
       *[other] { $most }（可少选，至少{ $n }个）
    }
command-choosetargets-between = 选择{ $selected }中的{ $n-operand }至{ $most-operand }个
command-choosevalue = 选择{ $counter }
command-upgrade = 升级{ $selected }
command-summoncopy = 召唤{ $who }的一个复制体
command-dismiss = 遣散{ $who }
command-dismiss-self = 离场
command-revive = 复活{ $who }并使其拥有{ $n }
command-revive-self = 以{ $n }复活
command-become = 将{ $who }变为{ $entity }
command-become-self = 变为{ $entity }
command-takecontrol = 获得{ $who }的控制权
command-silence = 沉默{ $who }
command-silence-self = 被沉默
command-place = 将{ $who }移到队列的第{ $n-operand }位
command-place-self = { command-place-formula }
command-place-formula = 将{ $who }在队列中的位置设为{ $n-operand }
command-setintent = 将{ $who }的意图改为{ $name }
command-setintent-self = { command-setintent }
command-link = 将{ $link }设为{ $members }
command-unlink = 清空{ $link }
command-redirect = 将其转移给{ $entity }
command-win = 赢得游戏
command-lose = 输掉游戏
command-endgame = 结束游戏
command-endturn = 结束当前回合
command-endturn-next = 结束当前回合，下一回合由{ $who }进行
command-endturn-between = 令{ $who }进行下一个回合
command-endturn-between-self = 进行下一个回合
command-endturn-self = 结束当前回合并进行下一个回合
command-extraturn = 在本回合后进行一个额外回合
command-skipturn = 跳过下一个回合
command-reverse = 反转回合顺序
result-health-lost = 以此法扣除的生命值
result-health-gained = 以此法回复的生命值
result-characters-struck-down = 被消灭角色数
result-amount-added = 所增加数量
result-amount-removed = 所移除数量
result-change = 变化量
result-amount-drained = 所抵消数量
result-cards-drawn = 所抽牌数
result-cards-moved = 以此法移动的牌数
result-cards-removed = 所移除牌数
result-cards-selected = 所选牌数
result-number-chosen = 所选数字
result-cards-made = 所生成牌数
result-cards-changed = 所变化牌数
result-entities-made = 所召唤角色数
result-final-amount = 最终数值
result-cards-shown = 所展示牌数
result-cards-upgraded = 所升级牌数
result-targets-chosen = 所选目标数
result-value-chosen = 所选的值
result-characters-changed = 所改变角色数
result-characters-revived = 所复活角色数
result-minions-dismissed = 所遣散随从数
result-minions-taken = 所夺取随从数
result-minions-placed = 所移动随从数
result-number-silenced = 被沉默者数量
result-members-linked = 所关联对象数
result-turns-given = 所给予回合数
result-turns-taken-away = 所跳过回合数

## Sentences

sentence = { $body }。
sentences = { $first }{ $next }
then = { $first }，然后{ $next }
head = { $head }：{ $body }
heads = { $head }，{ $body }
if = 若{ $condition-unbracketed }
otherwise = 否则
if-unpaid = 若无法支付
branches = { $first }；{ $next }
options = { $first }；或{ $next }
chance = 有{ $percent }%的几率
do-this = 将以下效果执行{ $times }
repeat = 重复执行
repeat-while = 只要{ $condition-unbracketed }，就重复执行
until-it-fails = { $head }（若某一步失败或被拒绝则停止）
for = 对于{ $each }
have-act = 由{ $who }执行
as = 视为{ $tags }
for-the-run = 在本局游戏中永久生效
spend-to = { $first }，以{ $next }
spend-to-mixed = { $first }，以{ $next }
spend-for = { $first }，若如此做：{ $next }
may = { $subject }可以{ $body }
may-mixed = { $subject }可以执行：{ $body }
may-let-happen = { $subject }可以执行：{ $body }
may-do-this = { $subject }可以执行：{ $body }
play-only-if = 仅当{ $condition }时才能打出
use-only-if = 仅当{ $condition }时才能使用
as-a-cost = 作为额外费用
respond-by-showing = 你可以从手牌中展示此牌
only-play-in-response = 只能作为响应打出，时机：{ $moment-single }。
also-play-in-response = 也可以作为响应打出，时机：{ $moment-single }。
only-use-in-response = 只能作为响应使用，时机：{ $moment-single }。
also-use-in-response = 也可以作为响应使用，时机：{ $moment-single }。
ability-heading = 能力“{ $name }”
ability-costs = 费用为{ $cost }。
paid-by-leader = { $noun }，由领袖支付
use-on-a-card = 对{ $place-inside }中的一张牌使用。
use-only = 仅限{ $place-single }使用。
use-limit = { $limit }。
use-limit-for-each-card = 对每张牌{ $limit }。
of-each-resource = 每种资源
on-cards-too = 牌上的也一样
statement-if = 只要{ $condition }，{ $statement }
do-what-follows = 执行其后的效果
played-face-down = 面朝下打出。
stays-in-play = 留在场上。
exiled-after-play = 打出后放逐。
goes-after-play = 打出后进入{ $place }。
has-counters = 拥有{ $counters }。
held-value = { $counter }：{ $value }
stats = { $stats }。
minion-with = 随从，拥有{ $stats }。
minion-without-health = 随从，没有生命值。
without-health = 没有生命值。
explained = { $term }：{ $text }
reminder = （{ $term }：{ $text }）
each-turn = 每回合
odds = { $weight }/{ $total }的几率
in-turn = 第{ $n }回合
in-step = 第{ $n }步
starts-over = 之后从头循环。
named-turn = { $when }，{ $name }
only-if = 仅当{ $condition }时
in-a-row = 至多连续{ $times }
upgrades-to = 可升级为{ $card }。
has-values = 可取的值：{ $values }。
is-shared = 所有人共用。
is-lasting = 战斗结束后保留。
is-stacked = 同名的牌叠成一堆。
is-shuffled = 开局时洗牌。
resets-each-turn = 每回合开始时重置为{ $n }。
resets-each-round = 每轮开始时重置为{ $n }。
seen-by-owner = 仅其拥有者可见。
seen-by-nobody = 所有人均不可见。
links-cards = 关联卡牌。
links-entities = 关联角色。
for-the-game = 对整局游戏生效，只计一次。
for-minions = 对每个随从生效。
starts-with = 开局时牌桌上有：{ $things }。
cards-in-place = { $place-inside }中的{ $cards }
so-many-of = { $n }{ $card-class }{ $card }
highest-score-wins = 得分最高者获胜。
lowest-score-wins = 得分最低者获胜。
score-is = 你的得分为{ $amount }。
tie-goes-to-higher = 若仍平局，则此值较高者获胜：{ $amount }。
tie-goes-to-lower = 若仍平局，则此值较低者获胜：{ $amount }。

## Punctuation

list = { $first-operand }、{ $next-operand }
list-end = { $first-operand }与{ $next-operand }
notes = { $first }；{ $next }
bracketed =
    { $inside-is ->
        [one-if] { $inside }
        [amount-if] { $inside }
       *[other] （{ $inside }）
    }
    .unbracketed = { $inside }
quoted = “{ $text }”
decimal-mark = {"."}
between-numbers = ，
before-digits = ×

## Questions

ask-target = 选择一个目标。
ask-number = 选择一个从{ $low }到{ $high }的整数。
ask-option = 选择一项。
ask-cards = 请选择卡牌。
ask-targets = 请选择目标。
ask-some-options = 从这些选项中选择。
ask-options = 选择{ $n }项。
ask-order = 请从第一张到最后一张排列这些牌。
ask-to-respond = 是否响应？
occasion =
    { $moment-now }{ $note-is ->
        [nothing] {""}
       *[other] （{ $note }）
    }。
ask-response = { $occasion }是否响应？
with-source = 来源：{ $who }
with-target = 目标：{ $who }
ask-to-go-on = 是否继续？
ask-whether = 是否{ $body }？
ask-whether-mixed = 是否执行：{ $body }？
answer-option = 选项{ $n }
answer-yes = 是
answer-no = 否
wanted-picks = 候选中的{ $high }个，不可重复
wanted-picks-between = 候选中的{ $low }至{ $high }个，不可重复
wanted-number = 从{ $low }到{ $high }的整数

## Refusals

refusal-busy = 另一个行动正在进行
refusal-over = 战斗已经结束
refusal-already-started = 战斗已经开始
refusal-between-fights = 战斗之间没有回合
refusal-out-of-turn = 现在不是该玩家的回合
refusal-no-turn = 现在不是任何玩家的回合：战斗开始了吗？
refusal-not-in-hand = 该牌不在该玩家的手牌中
refusal-no-ability = 该玩家一方没有这个可启动的能力
refusal-forbidden = { $by }禁止打出此牌
refusal-unusable = { $by }禁止使用此能力
refusal-own-condition = 未满足{ $by }的条件
refusal-cannot-end-turn = { $by }禁止现在结束回合
refusal-untargetable = { $by }禁止指定该目标
refusal-none-targetable = 由于{ $by }，没有可选的目标
refusal-too-dear = 由于{ $by }，需要{ $cost }，但只有{ $has }
refusal-only-responds = 只能用于响应事件
refusal-used-up = 使用次数已用完
refusal-no-room = 场上没有空位再放一张牌
refusal-cannot-afford = 需要{ $cost }，但只有{ $has }
refusal-requirement = 未满足条件：{ $condition }
refusal-failed = 该行动无法执行
refusal-hidden = 一张隐藏的牌阻止了此行动
refusal-no-target = 没有可选的目标
refusal-wrong-target = 不能指定该目标
refusal-takes-no-target = 该行动不需要目标
refusal-no-question = 当前没有待回答的问题
refusal-wrong-answer = 回答必须是{ $wanted }
refusal-nothing-to-cancel = 没有正在进行的行动
refusal-nothing-to-undo = 没有可撤销的行动
refusal-nothing-to-redo = 没有可重做的行动
refusal-not-yours = 该玩家无权这样做
refusal-revealed = 该行动已揭示了隐藏的牌、随机结果或其他玩家的回答
refusal-foreign = 它不属于这局游戏（{ $kind }）
refusal-wrong-place = 该脚本是为其他位置检查的：{ $place }
limit-steps = 该行动的步数超过了`StepLimit`的限制
limit-triggers = 触发器嵌套超过了{ $most }层
limit-modifiers = 修正与费用相互读取超过了{ $most }层
limit-work = 该行动的计算量超过了单个行动的上限
limit-entities = 一局游戏至多有{ $most }个角色
limit-cards = 一局游戏至多有{ $most }张牌
limit-listeners = 一局游戏同时至多有{ $most }个触发器和修正
limit-kept = 一局游戏至多保留{ $most }个链接、额外回合、附加效果、延迟效果及其记住的内容
limit-data = 游戏自有的数据将超过{ $most } MiB，或嵌套超过32层
limit-in = { $limit }，位于{ $scripts }
limit-scripts = { $first }，以及{ $next }

## The log

log-about = { $who }：{ $what }
log-counter = { $who }：{ $what } { $old } → { $new }
log-shuffled = { $who }：{ $what }已洗牌
log-enters = { $who }加入第{ $what }方
log-leaves = { $who }离场
log-becomes = { $old }变为{ $new }
log-made = 为{ $who }生成{ $what }
log-script = { $card }：脚本变为{ $what }
log-first-script = { $card }恢复了原本的脚本
log-grant = { $card }获得一个附加效果
log-grant-lost = { $card }失去一个附加效果
log-delay = { $who }：一个效果等待生效（{ $what }）
log-signal = 信号：{ $what }
log-undone = { $what }（已撤销）
log-turn = 第{ $what }轮：{ $who }的回合
log-won = 第{ $what }方获胜
log-draw = 战斗以平局结束
log-defeat = 战斗以失败告终
log-will-win = 第{ $what }方达成了获胜条件
log-out = 第{ $what }方出局
log-game-ends = 游戏即将结束
log-turn-ends = 回合即将结束
log-goes-next = 下一回合由{ $who }进行
log-extra-turn = { $who }获得一个额外回合
log-will-skip = { $who }将跳过一个回合
log-skips = { $who }跳过一个回合
log-reversed = 回合顺序反转
log-row = { $who }在队列中的位置改变
log-silenced = { $who }被沉默
log-linked = { $who }：{ $what }加入{ $link }
log-unlinked = { $who }：{ $what }不再属于{ $link }
log-revealed = 展示{ $card }
log-revealed-to = 向{ $what }展示{ $card }
log-dies = { $who }死亡
log-lives = { $who }存活
log-side = { $who }转投第{ $what }方
log-x = { $card }：X为{ $what }
log-destination = { $card }将进入{ $what }
log-zone-of = { $who }的{ $what }
log-no-zone = 无区域
log-gone = 游戏外
log-unknown-entity = 角色{ $n }
log-unknown-card = 牌{ $n }
log-unknown-ability = 能力{ $n }
log-by-intent = 意图
log-by-script = 脚本
log-by-game = 游戏
log-by-host = 主持方
log-by-card = 卡牌“{ $name }”
log-by-status = 状态“{ $name }”
log-by-rule = 规则“{ $name }”
log-by-ability = 能力“{ $name }”
log-by-entity = 角色“{ $name }”
log-by-intent-of = “{ $name }”的意图
log-holds = 成立
log-fails = 不成立
log-runs = 执行
log-skipped = 跳过
log-yes = 是
log-no = 否

## The `cardscript` program

describe-cards = 卡牌
describe-statuses = 状态
describe-rules = 规则
describe-entities = 角色
describe-resources = 资源
describe-zones = 区域
describe-links = 关联
describe-encounters = 对局
describe-score = 计分
table-plays = { $who }打出{ $what }
table-plays-on = { $who }对{ $target }打出{ $what }
table-uses = { $who }使用{ $what }
table-uses-on = { $who }对{ $target }使用{ $what }
table-ends-turn = { $who }结束回合
table-picks = { $who }选择了{ $what }
table-picks-nothing = { $who }什么也没选
table-picks-in-secret = { $who }秘密地做出了选择
table-a-card = 一张牌
table-cards = { $n }张牌
table-card-made = 生成了一张牌
table-card-changes = 一张牌发生了变化
table-too-long-to-log = 此行动的其余部分太长，无法记入日志
table-table = 牌桌
table-log = 日志
table-zones = 状态与区域
table-round = 第{ $n }轮
table-turn-of = { $who }的回合
table-wins = { $who }获胜
table-draw = 平局
table-the-end = 结束
table-verdict = 第{ $n }轮，{ $what }。
table-waiting = 等待中
table-thinks = { $who }正在思考…
table-seeks-a-hint = 正在寻找提示…
table-no-hint = 现在没有需要你决定的事。
table-hint = 提示：{ $what }。按回车键执行。
table-so-many-piles = { $n }堆
table-hint-play = 打出{ $what }
table-hint-play-on = 对{ $target }打出{ $what }
table-hint-use = 使用{ $what }
table-hint-use-on = 对{ $target }使用{ $what }
table-hint-end = 结束回合
table-hint-pass = 不响应
table-hint-respond = 以{ $what }响应
table-hint-pick = 选择{ $what }
table-hint-nothing = 什么也不选
table-hint-order = 按此顺序排列：{ $what }
table-cut-short = { $who }的回合过长，已被提前结束
table-enters = { $who }登场
table-takes = { $who }拿走{ $what }
table-takes-all = { $who }收走{ $zone }
table-out = 已出局
table-reveals = { $who }展示{ $what }
table-trace = 详细记录
table-likely = 预计：
table-only = 只有{ $what }
table-none-left = 没有{ $what }
table-priced-in = { $zone }（以{ $what }计价）
table-pass = 请将键盘交给{ $who }。
table-ready = 准备就绪
table-start = 开始
table-end-turn = 结束回合
table-ability = 能力
table-hand-of = { $who }的手牌
table-not-your-turn = 现在不是你的回合
table-choose-target = { $what }：选择一个目标。
table-hidden-asker = 一张牌
table-script-asker = 脚本
table-type-answer = 输入回答
table-marked = 已标记{ $n }个。
table-cannot-play = 无法打出：{ $why }。
table-refused = 被拒绝：{ $why }。
table-preview = 预览：{ $what }
table-preview-on = 预览：对{ $target }使用{ $what }
table-dies = 死亡
table-may-die = 可能死亡
table-range = { $least }～{ $most }
table-maybe-a-card = 可能有一张牌
table-up-to-cards = 至多{ $n }张牌
table-dead = 已死亡
table-next = 意图：
table-moves-to = { $what }进入{ $zone }
table-nothing-changes = 没有变化
table-then-asks = 随后需要做出选择
table-then-chance = 然后取决于随机结果
table-then-hidden = 然后取决于一张隐藏的牌
table-side = 第{ $n }方
table-by-name = 按名称排列
table-hidden = { $n }张未公开
table-cannot-use = 现在不行：{ $why }。
table-defeat = 游戏失败
table-score = 得分{ $n }
table-silenced = 已沉默
table-revealed = 已展示：{ $what }
table-piles = { $n }堆，最少的是{ $what }
table-uses-with = { $what }（{ $card }）
table-some-of = { $all }张中的{ $n }张
table-choose-card = { $what }：选择一张牌。
table-no-response = 不响应
table-responds = { $who }以{ $what }响应
table-order = 顺序为：{ $what }
table-marked-these = 已标记{ $n }个：{ $what }
table-something-hidden = 未公开的事物
table-in-brief = 摘要
