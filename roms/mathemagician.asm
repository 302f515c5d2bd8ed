; Our own firmware for the Mathemagician's board: arithmetic, and the lunar lander.
; None of it is APF's. docs/reference/calculator.md says what each key does.
;
; Three things about the TMS1100 shape all of it:
;   - BR and CALL happen only if the instruction just before left its status true.
;     Most instructions always do; the tests and the sums do not.
;   - A jump goes to the page of the last LDP, and there is one level of CALL.
;   - RAM is eight files of sixteen nibbles. LDX picks a file, and COMX its partner, X xor 4.

; ---- Files. A number is four decimal digits at Y = 0 to 3, with the units at 3.
;      A negative one is in ten's complement.
SCREEN = 0          ; what each of R0 to R10 shows
LEFT = 1            ; the first operand, and then the answer
RIGHT = 5           ; the second operand, and LEFT's partner
COUNT = 2           ; of the additions in a product, or the subtractions in a quotient
HEIGHT = 1
SPEED = 5
FUEL = 2
STATE = 3
TEXT = 4            ; the number to print

TENS = 2
UNITS = 3
CURSOR = 4          ; in TEXT

; ---- In STATE
ROW = 0             ; the R line of the key that this sweep found, or 0
COLUMN = 1          ; its K bit
LAST_ROW = 2
LAST_COLUMN = 3
STEADY = 4          ; how many sweeps in a row have agreed with the one before
HELD = 5            ; the key that is down has been obeyed
MODE = 6
DIGIT = 7           ; of the key
CHOICE = 8          ; the digit after SEL
PENDING = 9         ; the sign of an operator that waits for the sum before it, or 0

; ---- Names for the screen's view of RAM: a file, and then any of its nibbles
.names SCREEN
.names HEIGHT
.names LEFT
.names FUEL
.names COUNT
.names STATE ROW COLUMN LAST_ROW LAST_COLUMN STEADY HELD MODE DIGIT CHOICE PENDING
.names TEXT
.names SPEED
.names RIGHT

; ---- Modes
FIRST = 0           ; taking the first operand
OPERATOR = 1
SECOND = 2
ANSWERED = 3
CHOOSING = 4
FLYING = 5
LANDED = 6
FAILED = 7          ; E is on show, and only SEL and NXT do anything

; ---- On the SCREEN. R8 to R10 use the second half of the output table.
SIGN = 8
EQUALS = 9
LAMPS = 10
QUERY = 10
LETTER_R = 11
LETTER_E = 13
DASH = 14
BLANK = 15
MINUS = 1
PLUS = 5
TIMES = 6
BARS = 10           ; of the equals sign
LAMP_PERFECT = 8
LAMP_REPAIRABLE = 4
LAMP_CRASH = 2

; ======== Power-on, and the sweep that lights the display and scans the keys
.page 15
        LDX STATE           ; RAM holds anything at power-on
        TCY 15
        CLA
wipe:   TAMDYN
        BR wipe
        LDP new_sum
        BR new_sum

sweep:  LDX STATE
        TCY ROW
        TCMIY 0
        TCMIY 0
        LDX SCREEN
        CLA
        TCY LAMPS
        YNEA                ; sets the status latch: the table's second half
line:   YNEC 7
        BR light
        TYA
        YNEA                ; clears it: from R7 down, they are digits
light:  TMA
        TDO                 ; before SETR, or the last glyph would leak into this one
        SETR
        CLA
        A10AAC
glow:   DAN                 ; a sweep takes about 14 ms
        BR glow
        YNEC LAMPS          ; R10 has the players switch, which is not a key
        BR scan
        BR dark
scan:   KNEZ
        BR found
        BR dark
found:  LDX STATE
        TYA
        TCY ROW
        TAMIYC
        TKA
        TAM
        TCY ROW
        TMY
        LDX SCREEN
dark:   RSTR
        DYN
        BR line
        LDP debounce
        BR debounce

; ======== A key counts once, when three sweeps agree; and so does its release
.page 14
debounce:
        LDX STATE
        TCY ROW
        TMA
        TCY LAST_ROW
        XMA
        MNEA
        BR moved
        TCY COLUMN
        TMA
        TCY LAST_COLUMN
        MNEA
        BR moved
        TCY STEADY
        TBIT1 0
        BR settled
        TCMIY 1
        BR again
moved:  TCY COLUMN
        TMA
        TCY LAST_COLUMN
        TAMIYC
        TCMIY 0             ; STEADY
        BR again
settled:
        TCY ROW
        MNEZ
        BR down
        TCY HELD
        TCMIY 0
again:  LDP sweep
        BR sweep
down:   TCY HELD
        MNEZ
        BR again
        TCMIY 1
        LDP decode
        BR decode

; ======== Which key is it?
;            K1  K2  K4  K8
;       R3   1   2   3   -
;       R5   0   _   r   +
;       R6   4   5   6   x
;       R7   SEL NXT ?   =
;       R9   7   8   9   /
.page 13
decode: TCY ROW
        TMY
        YNEC 7
        BR keypad
        TCY COLUMN
        LDP select
        TBIT1 0
        BR select
        LDP next
        TBIT1 1
        BR next
        LDP equals
        TBIT1 3
        BR equals
ignore: LDP sweep
        BR sweep

keypad: TYA
        TCY COLUMN
        LDP operator
        TBIT1 3
        BR operator         ; with the row in A
        LDP keypad
        TAY
        YNEC 5
        BR one_to_nine
        CLA
        TCY COLUMN
        TBIT1 0
        BR have_digit
        BR ignore
one_to_nine:
        A14AAC              ; a row's first digit is two less than its number
        TCY COLUMN
        TBIT1 0
        BR have_digit
        IAC
        TBIT1 1
        BR have_digit
        IAC
have_digit:
        TCY DIGIT
        TAM
        TCY MODE
        TMY
        LDP enter
        YNEC FLYING
        BR enter
        LDP burn
        BR burn

; ======== SEL and NXT
.page 12
select: LDP clear_screen
        CALL clear_screen
        TCY 7
        TCMIY QUERY
        LDX STATE
        TCY CHOICE
        TCMIY BLANK
        TCY MODE
        TCMIY CHOOSING
        LDP sweep
        BR sweep

next:   TCY MODE
        TMY
        YNEC CHOOSING
        BR start_again
        TCY CHOICE
        TMY
        YNEC 6
        BR other_game
fly:    LDP new_flight
        BR new_flight
other_game:
        YNEC BLANK
        BR show_error
sums:   LDP new_sum
        BR new_sum
start_again:
        TYA
        A9AAC               ; carries for FAILED
        BR sums
        TYA
        A11AAC              ; carries for FLYING and LANDED
        BR fly
        BR sums

show_error:
        LDP clear_screen
        CALL clear_screen
error:  LDX SCREEN
        TCY 7
        TCMIY LETTER_E
        LDX STATE
        TCY MODE
        TCMIY FAILED
        TCY PENDING
        TCMIY 0
        LDP sweep
        BR sweep

answered:
        LDX STATE
        TCY MODE
        TCMIY ANSWERED
        TCY PENDING
        LDP carry_on
        MNEZ
        BR carry_on
        LDP sweep
        BR sweep

choose: TCY DIGIT
        TMA
        TCY CHOICE
        TAM
        LDX SCREEN
        TCY 7
        TAM
        LDP sweep
        BR sweep

; ======== Typing a sum
.page 11
enter:  TYA                 ; the mode
        A10AAC
        BR typed            ; LANDED or FAILED: digits do nothing
        LDP choose
        IAC
        IAC
        BR choose           ; CHOOSING
        LDP enter
        IAC
        BR first_digit      ; ANSWERED: a digit starts the next sum
        YNEC FIRST
        BR second_operand
first_operand:
        TCY DIGIT
        TMA
        LDX LEFT
        CALL append
        LDP copy_left
        CALL copy_left
        LDP print
        CALL print
        LDP move_left
        CALL move_left
typed:  LDP sweep
        BR sweep

second_operand:
        TCY MODE
        TCMIY SECOND
        TMA                 ; DIGIT
        LDX RIGHT
        CALL append
        LDP copy_right
        CALL copy_right
        LDP print
        CALL print
        LDP move_middle
        CALL move_middle
        BR typed

new_sum:
        LDX STATE
        TCY DIGIT
        TCMIY 0
first_digit:
        LDP clear_screen
        CALL clear_screen
        LDX LEFT
        LDP zero
        CALL zero
        LDX RIGHT
        LDP zero
        CALL zero
        LDX STATE
        TCY MODE
        TCMIY FIRST
        BR first_operand

append: TCY TENS            ; the digit in A, unless there are two already
        MNEZ
        BR full
        TCY UNITS
        XMA
        TCY TENS
        TAM
full:   RETN

; ======== The operator keys, and equals
.page 10
operator:
        TAY                 ; a row's number is its sign's place in the output table,
        YNEC 3              ; except for minus
        BR have_sign
        A14AAC
have_sign:
        TCY DIGIT
        TAM
        TCY MODE
        TMA
        A12AAC              ; carries from CHOOSING up
        BR not_now
        LDP chain
        TBIT1 1             ; SECOND or ANSWERED
        BR chain
        TCMIY OPERATOR
        TMA                 ; DIGIT
        LDX SCREEN
        TCY SIGN
        TAM
not_now:
        LDP sweep
        BR sweep

equals: TCY MODE
        TMY
        YNEC SECOND
        BR not_now
        LDX SCREEN
        TCY EQUALS
        TCMIY BARS
        TCY SIGN
        TMY
        YNEC PLUS
        BR not_plus
        LDX LEFT
        LDP add
        CALL add
        BR positive
not_plus:
        LDP multiply
        YNEC MINUS
        BR multiply
        LDX LEFT
        LDP subtract
        CALL subtract
        DAN
        BR negative
positive:
        LDP answer
        BR answer
negative:
        LDP negate
        CALL negate
        LDX SCREEN
        TCY 7
        TCMIY DASH          ; the digits will push it along
        BR positive

; ======== Products and quotients, by adding or subtracting again and again
.page 9
multiply:
        YNEC TIMES
        BR divide
        TCY UNITS
hand_over:
        LDX LEFT
        CLA
        XMA
        LDX COUNT
        TAMDYN
        BR hand_over
once_more:
        LDX COUNT
        CLA
        IAC
        LDP take_digit
        CALL take_digit
        DAN
        BR answer
        LDX LEFT
        LDP add
        CALL add
        BR once_more

answer: LDP copy_left
        CALL copy_left
        LDP print
        CALL print
        LDP answered
        BR answered

divide: LDX RIGHT
        LDP is_zero
        CALL is_zero
        LDP error
        DAN
        BR error
        LDX COUNT
        LDP zero
        CALL zero
        LDP take_away
        BR take_away

.page 8
take_away:
        LDX LEFT
        LDP subtract
        CALL subtract
        DAN
        BR too_far
        LDX COUNT
        CLA
        IAC
        LDP add_digit
        CALL add_digit
        BR take_away
too_far:
        LDP add
        CALL add            ; which leaves the remainder
        LDP copy_count
        CALL copy_count
        LDP print
        CALL print
        LDX LEFT
        LDP is_zero
        CALL is_zero
        LDP answered
        DAN
        BR answered
        CLA
        A11AAC              ; LETTER_R. Quotient and remainder never need more than three digits
        LDP put
        CALL put
        LDP answer
        BR answer

; ======== An operator after a sum finishes that sum, and carries on from its answer
.page 6
chain:  TCY DIGIT
        TMA
        TCY PENDING
        TAM
        TCY MODE
        TBIT1 0             ; ANSWERED
        BR carry_on
        LDP equals
        BR equals           ; which comes back to carry_on

carry_on:                   ; only from an answer of one or two digits, with no minus or r
        TCY PENDING
        CLA
        XMA
        LDX SCREEN
        TCY SIGN
        TAMIYC
        TCMIY 0             ; EQUALS
        TCY 5
        IMAC                ; carries for BLANK, and leaves 0
        BR short
no_fit: LDP show_error
        BR show_error
short:  TCY 6
        IMAC
        BR tens
        TMA
        A6AAC               ; carries for any glyph that is not a digit
        BR no_fit
        TMA
tens:   LDX LEFT
        TCY 0
        TCMIY 0
        TCMIY 0
        TAM
        LDX SCREEN
        TCY 7
        TMA
        A6AAC
        BR no_fit
        TMA
        LDX LEFT
        TCY UNITS
        TAM
        LDX RIGHT
        LDP zero
        CALL zero
        LDP move_left
        CALL move_left
        TCY 2
        TCMIY BLANK
        TCMIY BLANK
        LDX STATE
        TCY MODE
        TCMIY OPERATOR
        LDP sweep
        BR sweep

; ======== The lunar lander: a turn
.page 7
burn:   TCY DIGIT
        TMA
        LDX FUEL
        TCY TENS
        MNEZ
        BR enough
        TCY UNITS
        ALEM
        BR enough
        TMA                 ; all that is left
enough: LDX STATE
        TCY DIGIT
        TAM
        LDX FUEL
        LDP take_digit
        CALL take_digit

        LDX HEIGHT          ; moves by the old velocity
        LDP subtract
        CALL subtract
        LDX SPEED
        CLA
        A5AAC               ; gravity
        LDP add_digit
        CALL add_digit
        LDX STATE
        TCY DIGIT
        TMA
        LDX SPEED
        LDP take_digit
        CALL take_digit

        LDX HEIGHT
        TCY 0
        LDP rough
        MNEZ
        BR rough            ; below zero
        LDP is_zero
        CALL is_zero
        LDP touchdown
        DAN
        BR touchdown
        LDP instruments
        BR instruments

; ======== The start of a flight, and its end
.page 5
new_flight:
        LDP clear_screen
        CALL clear_screen
        LDX FUEL
        TCY 0
        TCMIY 0
        TCMIY 0
        TCMIY 9
        TCMIY 9
        LDX SPEED
        TCY 0
        TCMIY 0
        TCMIY 0
        TCMIY 2
        TCMIY 0
        LDX HEIGHT
        TCY 0
        TCMIY 0
        TCMIY 3
        TCMIY 0
        TCMIY 0
        LDX STATE
        TCY MODE
        TCMIY FLYING
        LDP instruments
        BR instruments

touchdown:
        LDX SPEED
        LDP is_zero
        CALL is_zero
        DAN
        BR perfect
rough:  LDX HEIGHT          ; repairable unless height - velocity + 5 is negative
        LDP subtract
        CALL subtract
        CLA
        A5AAC
        LDP add_digit
        CALL add_digit
        TCY 0
        MNEZ
        BR crash
        TCY LAMP_REPAIRABLE
        BR verdict
crash:  TCY LAMP_CRASH
        BR verdict
perfect:
        TCY LAMP_PERFECT
verdict:
        TYA
        LDX SCREEN
        TCY LAMPS
        TAM
        LDX HEIGHT
        LDP zero
        CALL zero
        LDX STATE
        TCY MODE
        TCMIY LANDED
        LDP instruments
        BR instruments

; ======== Fuel, speed and height
.page 4
instruments:
        LDP clear_answer
        CALL clear_answer
        LDP copy_count      ; FUEL
        CALL copy_count
        LDP print
        CALL print
        LDP move_left
        CALL move_left
        TCY SIGN
        TCMIY 0
        LDP copy_right      ; SPEED
        CALL copy_right
        TCY 0
        MNEZ
        BR climbing
        BR speed
climbing:
        LDP negate
        CALL negate
        LDX SCREEN
        TCY SIGN
        TCMIY MINUS
speed:  LDP print
        CALL print
        LDP move_middle
        CALL move_middle
        LDP copy_left       ; HEIGHT
        CALL copy_left
        LDP print
        CALL print
        LDP sweep
        BR sweep

; ======== Subroutines: printing. Glyphs enter at R7, and push the others left as far as R4
.page 3
print:  LDX TEXT            ; without its leading zeros
        TCY 0
leading:
        MNEZ
        BR figure
        IYC
        YNEC UNITS
        BR leading
figure: TYA
        TCY CURSOR
        TAM
        TAY
        TMA
        BR push
put:    LDX TEXT            ; the one glyph in A
        TCY CURSOR
        TCMIY UNITS
push:   LDX SCREEN
        TCY 7
shove:  XMA
        DYN
        YNEC 3
        BR shove
        LDX TEXT
        TCY CURSOR
        IMAC
        TAY
        YNEC CURSOR
        BR figure
        RETN

copy_left:                  ; to TEXT
        TCY UNITS
from_left:
        LDX LEFT
        TMA
        LDX TEXT
        TAMDYN
        BR from_left
        RETN
copy_right:
        TCY UNITS
from_right:
        LDX RIGHT
        TMA
        LDX TEXT
        TAMDYN
        BR from_right
        RETN
copy_count:
        TCY UNITS
from_count:
        LDX COUNT
        TMA
        LDX TEXT
        TAMDYN
        BR from_count
        RETN

; ======== Subroutines: moving and clearing what is on the screen
.page 2
move_left:                  ; R6 and R7 to R0 and R1
        LDX SCREEN
        TCY 6
        TMA
        TCY 0
        TAM
        TCY 7
        TMA
        TCY 1
        TAM
        BR clear_answer
move_middle:                ; R6 and R7 to R2 and R3
        LDX SCREEN
        TCY 6
        TMA
        TCY 2
        TAM
        TCY 7
        TMA
        TCY 3
        TAM
clear_answer:
        LDX SCREEN
        TCY 4
        BR blanks
clear_screen:
        LDX SCREEN
        TCY SIGN
        TCMIY 0
        TCMIY 0
        TCMIY 0
        TCY 0
blanks: TCMIY BLANK
        YNEC SIGN
        BR blanks
        RETN

zero:   TCY UNITS           ; this file's number
        CLA
zeros:  TAMDYN
        BR zeros
        RETN

is_zero:                    ; A = 1 if this file's number is, else 0
        TCY UNITS
        CLA
inspect:
        MNEZ
        BR inspected
        DYN
        BR inspect
        IAC
inspected:
        RETN

; ======== Subroutines: decimal arithmetic on this file's number. A carries from digit to digit
.page 1
add:    TCY UNITS           ; its partner's
        CLA
add_next:
        COMX
        AMAAC
        COMX
        AMAAC
        BR past_fifteen
        A6AAC
        BR carry
        A10AAC
        TAMZA
        BR added
past_fifteen:
        A6AAC
carry:  TAMZA
        IAC
added:  DYN
        BR add_next
        RETN

add_digit:                  ; A, which is at most 6
        TCY UNITS
ripple: AMAAC
        A6AAC
        BR ripple_on
        A10AAC
        TAM
        RETN
ripple_on:
        TAMZA
        IAC
        DYN
        BR ripple
        RETN

.page 0
subtract:                   ; its partner's. A = 1 if that goes below zero, else 0
        TCY UNITS
        CLA
subtract_next:
        COMX
        AMAAC
        COMX
        SAMAN
        BR fits
        A10AAC
        TAMZA
        IAC
subtracted:
        DYN
        BR subtract_next
        RETN
fits:   TAMZA
        BR subtracted

take_digit:                 ; A. Then A = 1 if that goes below zero, else 0
        TCY UNITS
borrow: SAMAN
        BR taken
        A10AAC
        TAMZA
        IAC
        DYN
        BR borrow
        RETN
taken:  TAMZA
        RETN

negate: TCY UNITS
        CLA
negate_next:
        AMAAC
        CPAIZ
        BR nought
        A10AAC
        TAMZA
        IAC
negated:
        DYN
        BR negate_next
        RETN
nought: TAMZA
        BR negated
