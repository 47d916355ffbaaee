# A zombie that has left the floor is out.
execute as @e[tag=arena] at @s unless block ~ ~-1 ~ minecraft:smooth_stone run kill @s
