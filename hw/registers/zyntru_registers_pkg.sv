// Generated from hw/registers/zyntru.rdl by `make generate`.
// Written by PeakRDL.

package zyntru_registers_pkg;

    localparam ZYNTRU_REGISTERS_DATA_WIDTH = 32;
    localparam ZYNTRU_REGISTERS_MIN_ADDR_WIDTH = 7;
    localparam ZYNTRU_REGISTERS_SIZE = 'h60;

    typedef struct {
        logic [3:0] next;
    } zyntru_registers__ABILITIES__RINGS__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__ABILITIES__TERNARY__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__ABILITIES__LARGE__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__ABILITIES__TRANSFORMS__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__ABILITIES__FIXED__in_t;

    typedef struct {
        logic [7:0] next;
    } zyntru_registers__ABILITIES__ENGINE__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__ABILITIES__MULTIPLIERS__in_t;

    typedef struct {
        zyntru_registers__ABILITIES__RINGS__in_t RINGS;
        zyntru_registers__ABILITIES__TERNARY__in_t TERNARY;
        zyntru_registers__ABILITIES__LARGE__in_t LARGE;
        zyntru_registers__ABILITIES__TRANSFORMS__in_t TRANSFORMS;
        zyntru_registers__ABILITIES__FIXED__in_t FIXED;
        zyntru_registers__ABILITIES__ENGINE__in_t ENGINE;
        zyntru_registers__ABILITIES__MULTIPLIERS__in_t MULTIPLIERS;
    } zyntru_registers__ABILITIES__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__LIMITS__MAX_N__in_t;

    typedef struct {
        logic [7:0] next;
    } zyntru_registers__LIMITS__MODULUS_BITS__in_t;

    typedef struct {
        logic [7:0] next;
    } zyntru_registers__LIMITS__SLOTS__in_t;

    typedef struct {
        zyntru_registers__LIMITS__MAX_N__in_t MAX_N;
        zyntru_registers__LIMITS__MODULUS_BITS__in_t MODULUS_BITS;
        zyntru_registers__LIMITS__SLOTS__in_t SLOTS;
    } zyntru_registers__LIMITS__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__FIXED_SIZE__N__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__FIXED_SIZE__WEIGHT__in_t;

    typedef struct {
        zyntru_registers__FIXED_SIZE__N__in_t N;
        zyntru_registers__FIXED_SIZE__WEIGHT__in_t WEIGHT;
    } zyntru_registers__FIXED_SIZE__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__FIXED_Q__VALUE__in_t;

    typedef struct {
        zyntru_registers__FIXED_Q__VALUE__in_t VALUE;
    } zyntru_registers__FIXED_Q__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__FIXED_Q_HIGH__VALUE__in_t;

    typedef struct {
        zyntru_registers__FIXED_Q_HIGH__VALUE__in_t VALUE;
    } zyntru_registers__FIXED_Q_HIGH__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__STATUS__BUSY__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__STATUS__DONE__in_t;

    typedef struct {
        logic next;
    } zyntru_registers__STATUS__WIPING__in_t;

    typedef struct {
        logic [7:0] next;
    } zyntru_registers__STATUS__FAULT__in_t;

    typedef struct {
        zyntru_registers__STATUS__BUSY__in_t BUSY;
        zyntru_registers__STATUS__DONE__in_t DONE;
        zyntru_registers__STATUS__WIPING__in_t WIPING;
        zyntru_registers__STATUS__FAULT__in_t FAULT;
    } zyntru_registers__STATUS__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__INTEGERS__MAX_BITS__in_t;

    typedef struct {
        logic [15:0] next;
    } zyntru_registers__INTEGERS__MULTIPLIERS__in_t;

    typedef struct {
        zyntru_registers__INTEGERS__MAX_BITS__in_t MAX_BITS;
        zyntru_registers__INTEGERS__MULTIPLIERS__in_t MULTIPLIERS;
    } zyntru_registers__INTEGERS__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__REPLY_BYTES__VALUE__in_t;

    typedef struct {
        zyntru_registers__REPLY_BYTES__VALUE__in_t VALUE;
    } zyntru_registers__REPLY_BYTES__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__UNITS__VALUE__in_t;

    typedef struct {
        zyntru_registers__UNITS__VALUE__in_t VALUE;
    } zyntru_registers__UNITS__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__CYCLES__VALUE__in_t;

    typedef struct {
        zyntru_registers__CYCLES__VALUE__in_t VALUE;
    } zyntru_registers__CYCLES__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__BUSY_CYCLES__VALUE__in_t;

    typedef struct {
        zyntru_registers__BUSY_CYCLES__VALUE__in_t VALUE;
    } zyntru_registers__BUSY_CYCLES__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__ENGINE_CYCLES__VALUE__in_t;

    typedef struct {
        zyntru_registers__ENGINE_CYCLES__VALUE__in_t VALUE;
    } zyntru_registers__ENGINE_CYCLES__in_t;

    typedef struct {
        logic [31:0] next;
    } zyntru_registers__PRODUCTS__VALUE__in_t;

    typedef struct {
        zyntru_registers__PRODUCTS__VALUE__in_t VALUE;
    } zyntru_registers__PRODUCTS__in_t;

    typedef struct {
        zyntru_registers__ABILITIES__in_t ABILITIES;
        zyntru_registers__LIMITS__in_t LIMITS;
        zyntru_registers__FIXED_SIZE__in_t FIXED_SIZE;
        zyntru_registers__FIXED_Q__in_t FIXED_Q;
        zyntru_registers__FIXED_Q_HIGH__in_t FIXED_Q_HIGH;
        zyntru_registers__STATUS__in_t STATUS;
        zyntru_registers__INTEGERS__in_t INTEGERS;
        zyntru_registers__REPLY_BYTES__in_t REPLY_BYTES;
        zyntru_registers__UNITS__in_t UNITS;
        zyntru_registers__CYCLES__in_t CYCLES;
        zyntru_registers__BUSY_CYCLES__in_t BUSY_CYCLES;
        zyntru_registers__ENGINE_CYCLES__in_t ENGINE_CYCLES;
        zyntru_registers__PRODUCTS__in_t PRODUCTS;
    } zyntru_registers__in_t;

    typedef struct {
        logic value;
    } zyntru_registers__CONTROL__START__out_t;

    typedef struct {
        logic value;
    } zyntru_registers__CONTROL__RESET__out_t;

    typedef struct {
        logic value;
    } zyntru_registers__CONTROL__ACKNOWLEDGE__out_t;

    typedef struct {
        zyntru_registers__CONTROL__START__out_t START;
        zyntru_registers__CONTROL__RESET__out_t RESET;
        zyntru_registers__CONTROL__ACKNOWLEDGE__out_t ACKNOWLEDGE;
    } zyntru_registers__CONTROL__out_t;

    typedef struct {
        logic value;
    } zyntru_registers__CONFIG__INTERRUPT__out_t;

    typedef struct {
        logic value;
    } zyntru_registers__CONFIG__COHERENT__out_t;

    typedef struct {
        zyntru_registers__CONFIG__INTERRUPT__out_t INTERRUPT;
        zyntru_registers__CONFIG__COHERENT__out_t COHERENT;
    } zyntru_registers__CONFIG__out_t;

    typedef struct {
        logic [31:0] value;
    } zyntru_registers__PACKET_ADDRESS__VALUE__out_t;

    typedef struct {
        zyntru_registers__PACKET_ADDRESS__VALUE__out_t VALUE;
    } zyntru_registers__PACKET_ADDRESS__out_t;

    typedef struct {
        logic [31:0] value;
    } zyntru_registers__PACKET_BYTES__VALUE__out_t;

    typedef struct {
        zyntru_registers__PACKET_BYTES__VALUE__out_t VALUE;
    } zyntru_registers__PACKET_BYTES__out_t;

    typedef struct {
        logic [31:0] value;
    } zyntru_registers__REPLY_ADDRESS__VALUE__out_t;

    typedef struct {
        zyntru_registers__REPLY_ADDRESS__VALUE__out_t VALUE;
    } zyntru_registers__REPLY_ADDRESS__out_t;

    typedef struct {
        logic [31:0] value;
    } zyntru_registers__REPLY_CAPACITY__VALUE__out_t;

    typedef struct {
        zyntru_registers__REPLY_CAPACITY__VALUE__out_t VALUE;
    } zyntru_registers__REPLY_CAPACITY__out_t;

    typedef struct {
        zyntru_registers__CONTROL__out_t CONTROL;
        zyntru_registers__CONFIG__out_t CONFIG;
        zyntru_registers__PACKET_ADDRESS__out_t PACKET_ADDRESS;
        zyntru_registers__PACKET_BYTES__out_t PACKET_BYTES;
        zyntru_registers__REPLY_ADDRESS__out_t REPLY_ADDRESS;
        zyntru_registers__REPLY_CAPACITY__out_t REPLY_CAPACITY;
    } zyntru_registers__out_t;

    typedef enum logic [3:0] {
        engine__TOEPLITZ = 'h0,
        engine__XNET = 'h1,
        engine__COMBA = 'h2,
        engine__SPARSE = 'h3,
        engine__SCOPE1 = 'h4,
        engine__SCOPE2 = 'h5,
        engine__NTT = 'h6,
        engine__KARATSUBA = 'h7,
        engine__SYMMETRIC_COMBA = 'h8
    } engine_e;

    typedef enum logic [4:0] {
        fault__NONE = 'h0,
        fault__OPCODE = 'h1,
        fault__PARAMETER = 'h2,
        fault__COEFFICIENT = 'h3,
        fault__OPERAND = 'h4,
        fault__UNSUPPORTED = 'h5,
        fault__SHORT_PACKET = 'h6,
        fault__LONG_PACKET = 'h7,
        fault__UNTERMINATED = 'h8,
        fault__JOB = 'h10,
        fault__BUS_READ = 'h11,
        fault__BUS_WRITE = 'h12,
        fault__REPLY_OVERFLOW = 'h13,
        fault__ABORTED = 'h14
    } fault_e;
endpackage
