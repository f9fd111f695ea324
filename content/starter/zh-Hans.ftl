### The starter game in Simplified Chinese. Machine-translated: a model wrote this, and no native speaker has reviewed it.

## Cards

card-cinder = 火星
card-first_light = 曙光
card-smoking_torch = 冒烟的火把
card-burn_it_all = 付之一炬
card-ashfall = 落灰
card-tinderbox = 火绒盒
card-stoke = 添火
card-dry_timber = 干柴
card-long_fuse = 长引线
card-rake_the_coals = 拨炭
card-wax_mould = 蜡模
card-smelt = 熔炼
card-fire_the_kiln = 点窑
card-grey_mantle = 灰斗篷
card-cut = 劈砍
card-brace = 架势
card-nettle = 荨麻
card-dazzle = 炫目
card-raise_the_lamp = 举灯
card-rummage = 翻找
card-strong_tea = 浓茶
card-early_start = 早起
card-fork_in_the_road = 岔路
card-poultice = 药膏
card-lighten = 减负
card-make_do = 将就
card-blind_step = 盲步
card-light_fingers = 顺手牵羊
card-hired_help = 雇来的帮手
card-heavy_purse = 沉甸甸的钱袋
card-one_two = 连击
card-wide_arc = 横扫
card-find_the_gap = 寻隙
card-windmill = 风车
card-sledge = 大锤
card-closing_cut = 收尾一刀
card-press_on = 乘胜追击
card-seasoned_axe = 老斧
card-patient_blade = 蓄势之刃
card-runaway_cart = 脱轨矿车
card-grindstone = 磨刀石
card-grit_teeth = 咬紧牙关
card-once_more = 再来一次
card-roll_up_sleeves = 卷起袖子
card-work_song = 劳动号子
card-shield_rim = 盾缘
card-put_your_back_in = 全力以赴
card-roof_fall = 冒顶
card-dry_stone_wall = 干砌石墙
card-spare_shield = 备用盾
card-sandbags = 沙袋
card-pit_props = 坑木
card-read_the_blow = 料敌机先
card-bramble_coat = 荆棘外衣
card-take_root = 扎根
card-wet_mortar = 湿灰浆
card-hobnails = 钉靴
card-loose_rubble = 松动的碎石
card-dipped_dart = 淬毒飞镖
card-adder_bite = 蝰蛇之咬
card-bring_to_a_head = 毒发
card-puffball = 马勃
card-numbing_sap = 麻痹树汁
card-slow_drip = 缓滴
card-ferment = 发酵
card-bitter_veil = 苦涩面纱
card-jar_of_leeches = 水蛭罐
card-charcoal = 木炭
card-creeping_rot = 蔓延的腐烂
card-bad_air = 浊气
card-green_oil = 绿油
card-soot = 煤灰
card-chill = 寒意
card-leg_iron = 脚镣
card-cobweb = 蛛网

## Statuses and resources

status-heat = 炉温
status-mantle = 灰衣
status-encore = 返场
status-rhythm = 节奏
status-rooted = 生根
status-mortar = 灰浆
status-poise = 沉稳
status-rubble = 碎石
status-contagious = 传染
status-fumes = 毒雾
status-oiled = 涂油
resource-pressure = 压力
status-grudge = 怨恨
status-red_cordial = 红色甜酒
    .class = 瓶
status-blasting_oil = 爆破油
    .class = 瓶
status-black_coffee = 黑咖啡
    .class = 杯
status-bottled_fog = 瓶装迷雾
    .class = 瓶
status-hemlock_vial = 毒芹汁
    .class = 瓶
status-miners_glove = 矿工手套
    .class = 只
status-tin_helmet = 锡盔
    .class = 顶
status-toadstone = 蟾蜍石
    .class = 块
status-undying_coal = 不灭之炭
    .class = 块
status-tally_stick = 记数棍
    .class = 根
status-bounty_writ = 悬赏令
    .class = 份
status-caged_canary = 笼中金丝雀
    .class = 只
resource-energy = 能量
resource-gold = 金币
    .class = 枚
resource-edge = 锋利度
resource-tally = 刻痕
    .class = 道
status-block = 格挡
    .class = 点
status-might = 力量
    .class = 点
status-barbs = 倒刺
status-mending = 愈合
status-ward = 护佑
status-shrouded = 隐蔽
status-poison = 中毒
status-dulled = 钝化
status-exposed = 破绽
status-snared = 缠缚
status-discount = 折扣

## Entities

entity-pump_engine = 抽水机
    .class = 台
entity-foreman = 工头
entity-foremans_ghost = 工头的幽灵
entity-slime = 黏液怪
    .class = 只
entity-pit_rat = 矿坑鼠
    .class = 只
entity-claim_jumper = 抢矿贼
entity-greycap = 灰帽菇
    .class = 朵
entity-ore_beetle = 矿石甲虫
    .class = 只
entity-shaft_spider = 竖井蜘蛛
    .class = 只
entity-corpse_candle = 鬼火
    .class = 团
entity-drowned_miner = 溺亡的矿工
entity-grub_queen = 幼虫女王
    .class = 只
entity-grub = 幼虫
    .class = 只
entity-hero = 英雄
entity-prospector = 探矿者
entity-sellsword = 佣兵
entity-swordmaster = 剑术大师
entity-herbalist = 草药师
entity-poisoner = 毒师
entity-mason = 石匠
entity-wallwright = 筑墙师
entity-stoker = 司炉工
entity-firekeeper = 守火人

## Intents

intent-pump_engine-piston = 活塞
intent-pump_engine-build-steam = 蓄汽
intent-pump_engine-blow-off = 放汽
intent-foreman-clap-in-irons = 上镣
intent-foreman-blow-the-whistle = 吹哨
intent-foreman-knout = 鞭笞
intent-foremans_ghost-rise = 起身
intent-foremans_ghost-rattle-chains = 锁链作响
intent-foremans_ghost-last-shift = 最后一班
intent-slime-slap = 拍打
intent-slime-smother = 闷压
intent-slime-heave = 猛扑
intent-pit_rat-nip = 轻咬
intent-pit_rat-scrabble = 乱抓
intent-claim_jumper-shake-down = 勒索
intent-claim_jumper-lie-low = 潜伏
intent-claim_jumper-pick-swing = 挥镐
intent-greycap-spores = 孢子
intent-greycap-lash = 抽打
intent-ore_beetle-pinch = 钳夹
intent-ore_beetle-hunker = 蜷缩
intent-ore_beetle-ram = 冲撞
intent-shaft_spider-spin = 吐丝
intent-shaft_spider-fangs = 毒牙
intent-shaft_spider-bind = 捆缚
intent-shaft_spider-drop = 坠击
intent-corpse_candle-smoulder = 阴燃
intent-corpse_candle-gutter = 摇曳
intent-corpse_candle-flare-up = 爆燃
intent-drowned_miner-cold-hands = 冰冷的手
intent-drowned_miner-drag-under = 拖入水底
intent-drowned_miner-rusted-pick = 锈镐
intent-grub_queen-hatch = 孵化
intent-grub_queen-crush = 碾压
intent-grub_queen-royal-jelly = 王浆
intent-grub-gnaw = 啃咬

## Tags

tag-attack = 攻击
tag-ash = 灰烬
tag-skill = 技能
tag-talent = 天赋
tag-steel = 钢铁
tag-kept = 保留
tag-stone = 岩石
tag-venom = 剧毒
tag-affliction = 负面状态
tag-curse = 诅咒
tag-boss = 首领
tag-potion = 药水
tag-relic = 遗物

## Rules

rule-turn_routine = 回合流程
rule-failing_lamp = 将熄的灯

## Encounters

encounter-cave = 洞口
encounter-old_claim = 旧矿区
encounter-rat_run = 鼠道
encounter-mushroom_beds = 蘑菇圃
encounter-air_shaft = 通风井
encounter-lamp_room = 灯房
encounter-sump = 积水坑
encounter-nursery = 育虫室
encounter-pump_house = 泵房
encounter-deepest_seam = 最深的矿层

## Texts

card-make_do-text = 从3张随机钢铁攻击牌中选择一张加入你的手牌。其费用减少1。打出后放逐。
card-ferment-text = 使一个敌人的中毒层数翻倍。打出后放逐。
status-rooted-text = 你的格挡不会在你的回合开始时消失。
status-discount-text = 每有1层折扣，此牌的费用便减少1。
