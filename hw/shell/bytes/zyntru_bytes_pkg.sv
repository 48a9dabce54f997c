// Types that the byte memory and its streams share. A lane is one byte of a word.
`default_nettype none

package zyntru_bytes_pkg;
  import zyntru_unit_pkg::*;

  localparam int unsigned OffsetBits = $clog2(WordBytes);
  localparam int unsigned MemoryWords = MemoryBytes / WordBytes;

  // In place of an address: the packet, the reply, or no copy.
  localparam logic [15:0] Outside = '1;

  typedef logic [OffsetBits-1:0] offset_t;
  typedef logic [WordBytes-1:0] byte_lanes_t;
  typedef logic [WordBytes-1:0][7:0] word_t;
  typedef logic [$clog2(MemoryWords)-1:0] word_address_t;
  typedef logic [$clog2(MemoryBytes)-1:0] byte_address_t;

  typedef struct packed {
    byte_address_t start;
    byte_count_t   count;
  } range_t;

  // Where a command's bytes come from and go to.
  typedef struct packed {
    logic          from_packet;
    logic          from_memory;
    logic          to_reply;
    logic          to_memory;
    logic          has_message;
    range_t        first;
    range_t        second;
    byte_address_t to;
    word_count_t   words;
    byte_lanes_t   last_lanes;
  } route_t;

  // Byte k of the memory lies in bank k mod 8.
  typedef struct packed {
    byte_lanes_t                   banks;
    word_address_t [WordBytes-1:0] addresses;
    word_t                         bytes;
  } bank_write_t;

  function automatic byte_lanes_t lanes_from(offset_t first);
    return byte_lanes_t'('1) << first;
  endfunction

  function automatic word_t only(byte_lanes_t lanes, word_t word);
    word_t kept;
    for (int lane = 0; lane < WordBytes; lane++) kept[lane] = lanes[lane] ? word[lane] : '0;
    return kept;
  endfunction

  // Where a bank has its byte of the eight that begin at `first`.
  function automatic word_address_t address_in(offset_t bank, byte_address_t first);
    return word_address_t'(first >> OffsetBits) + word_address_t'(bank < offset_t'(first));
  endfunction

endpackage

`default_nettype wire
