execute store result entity @s Motion[0] double 0.00390625 run data get entity @s Motion[0] 251
execute store result entity @s Motion[2] double 0.00390625 run data get entity @s Motion[2] 251
