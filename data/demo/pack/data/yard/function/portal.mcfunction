# Express goes to the Nether and straight back. Nothing about it changes, but it now ticks last.
fill 18 64 15 18 66 16 nether_portal[axis=z]
execute as @e[name=Express] at @s run function yard:round_trip
