execute store result entity @s Motion[0] double 0.00390625 run scoreboard players get #dx yard
execute store result entity @s Motion[2] double 0.00390625 run scoreboard players get #dz yard
tp @s ~ ~ ~ ~ ~
function yard:slow
execute if score #dz yard matches 1.. run fill ~ ~ ~ ~ ~ ~ rail[shape=north_south,waterlogged=false] replace rail
execute if entity @s[type=chest_minecart] run function yard:spill
execute if entity @s[type=cat] run function yard:hurt
