# The entity that pushes stops, and the one ahead of it takes over its speed and its heading.
data merge entity @s {Motion:[0d,0d,0d]}
execute as @e[distance=..0.2,limit=1] positioned as @s run function yard:pushed
