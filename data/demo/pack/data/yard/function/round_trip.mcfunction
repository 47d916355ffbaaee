execute in the_nether run tp @s ~ ~ ~
tp @s ~ ~ ~
