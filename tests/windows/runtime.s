# The two symbols that Microsoft's C runtime has and MinGW's lacks.
        .text
        .globl  __chkstk
__chkstk:
        jmp     ___chkstk_ms

# A panic points to this table, but never calls through it.
        .data
        .globl  "??_7type_info@@6B@"
"??_7type_info@@6B@":
        .quad   0
