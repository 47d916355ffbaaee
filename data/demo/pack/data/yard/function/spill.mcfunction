# The item has a fixed uuid, since one that the game draws would differ in a replay.
execute store result score #count yard run data get entity @s Items[0].count
execute store result entity @s Items[0].count int 1 run scoreboard players remove #count yard 5
summon item ~ 64 ~1.5 {UUID:[I;1275702785,-1431679203,-1807230512,774120931],Item:{id:"minecraft:coal",count:5}}
