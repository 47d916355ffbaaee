# Two tracks cross at 20 64 16. No entity depends on a block, so a replay needs none of these.
fill 14 64 16 31 64 16 rail[shape=east_west,waterlogged=false]
fill 20 64 9 20 64 30 rail[shape=north_south,waterlogged=false]
setblock 20 64 16 rail[shape=east_west,waterlogged=false]
setblock 14 64 14 lever[face=floor,facing=east,powered=false]
fill 18 63 14 18 67 17 obsidian
fill 18 64 15 18 66 16 air
fill 32 63 15 37 63 17 farmland[moisture=7]
fill 32 64 15 37 64 17 wheat[age=7]
fill 10 63 20 17 63 27 water[level=0]
