# Entities tick in the order in which they are summoned, so Express ticks before Ore.
summon minecart 14.5 64.0625 16.5 {CustomName:"Express",Rotation:[-90f,0f],Tags:["slides"]}
summon hopper_minecart 20.5 64.0625 9.875 {CustomName:"Ore",Tags:["slides"]}
summon chest_minecart 25.5 64.0625 16.5 {CustomName:"Coal",Tags:["slides"],Items:[{Slot:0b,id:"minecraft:coal",count:23}]}
summon minecart 28.5 64.0625 16.5 {CustomName:"Shunter",Tags:["slides"]}
summon minecart 20.5 64.0625 22.5 {CustomName:"Spare",Tags:["slides"]}
summon cat 31.5 64 16.5 {CustomName:"Whiskers",Health:10f,Tags:["slides"]}

summon chicken 33.5 64 14.5 {CustomName:"Henrietta",Rotation:[-120f,0f]}
summon chicken 33.5 64 18.5 {Rotation:[-60f,0f]}
summon chicken 35.5 64 12.0 {Rotation:[-100f,0f]}
summon chicken 36.5 64 20.5 {Rotation:[-80f,0f]}
summon chicken 38.0 64 13.5 {Rotation:[-150f,0f]}
summon chicken 37.5 64 23.0 {Rotation:[-40f,0f]}
summon chicken 39.5 64 10.5 {Rotation:[170f,0f]}
summon chicken 39.5 64 19.0 {Rotation:[-110f,0f]}

summon oak_boat 16.5 63.5 23.5 {CustomName:"Ferry",Tags:["circling"]}
summon villager 13.5 64 13.5 {CustomName:"Signalman"}
summon sheep 25.5 64 6.5 {CustomName:"Dolly",Color:6b}
summon sheep 27.5 64 8.5 {Color:0b}
summon sheep 29.5 64 5.5 {Color:15b}
summon cow 26.5 64 25.5
summon cow 29.5 64 23.5
