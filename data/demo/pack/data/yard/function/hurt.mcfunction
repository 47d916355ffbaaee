# The cat is hurt, and the chickens near it start to run about.
damage @s 7
tag @e[type=chicken,distance=..3] add circling
