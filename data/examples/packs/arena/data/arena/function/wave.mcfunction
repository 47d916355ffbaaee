execute store result storage arena:state wave int 1 run scoreboard players add #wave arena 1
function arena:spawn with storage arena:state
schedule function arena:wave 10s
