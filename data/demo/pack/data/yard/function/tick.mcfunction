# Scores are only used for sums within one move. All that lasts is in the entities, so a world
# that is restored from any frame goes on in the same way.
scoreboard objectives add yard dummy

# A selector with no sort gives the entities in tick order.
execute as @e[tag=slides] at @s run function yard:move
execute as @e[tag=circling] at @s run tp @s ^ ^ ^0.25 ~5 ~
execute at @e[type=chicken,tag=circling] run tag @e[type=chicken,distance=..2] add circling
