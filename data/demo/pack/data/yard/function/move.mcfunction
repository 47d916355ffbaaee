# Speeds and positions are counted in 256ths of a block.
execute store result score #dx yard run data get entity @s Motion[0] 256
execute store result score #dz yard run data get entity @s Motion[2] 256
execute if score #dx yard matches 0 if score #dz yard matches 0 run return 0

# Whether another entity is one block ahead depends on whether it has moved yet in this tick.
execute positioned ^ ^ ^1 if entity @e[distance=..0.2] run return run function yard:push

execute store result score #x yard run data get entity @s Pos[0] 256
execute store result score #z yard run data get entity @s Pos[2] 256
execute store result entity @s Pos[0] double 0.00390625 run scoreboard players operation #x yard += #dx yard
execute store result entity @s Pos[2] double 0.00390625 run scoreboard players operation #z yard += #dz yard
fill ~ ~ ~ ~ ~ ~ air replace wheat

# A cart that the lever started keeps its full speed. Whatever was pushed slows down.
execute if score #dx yard matches ..95 if score #dz yard matches ..95 run function yard:slow
