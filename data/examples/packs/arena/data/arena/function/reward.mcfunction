give @s minecraft:iron_sword
