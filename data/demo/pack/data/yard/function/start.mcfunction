# The lever sends Express east and Ore south, timed to meet at the crossing.
setblock 14 64 14 lever[face=floor,facing=east,powered=true]
data merge entity @e[name=Express,limit=1] {Motion:[0.375d,0d,0d]}
data merge entity @e[name=Ore,limit=1] {Motion:[0d,0d,0.375d]}
