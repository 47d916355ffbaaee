scoreboard objectives add arena dummy
scoreboard players set #wave arena 0
fill -4 63 -4 4 63 4 minecraft:smooth_stone
