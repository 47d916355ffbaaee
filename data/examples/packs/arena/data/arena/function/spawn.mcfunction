$summon minecraft:zombie $(wave) 64 0 {Tags:["arena"]}
$say Wave $(wave)
