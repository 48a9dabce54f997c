// The sizes that the indexer's parts share.
`default_nettype none

package zyntru_indexer_pkg;

  localparam int unsigned LeastIndexBits = 9, MostIndexBits = 13;
  typedef logic [MostIndexBits-1:0] field_t;

  // A bitmap has a bit for each coefficient, in lines of 32.
  localparam int unsigned ColumnBits = 5;
  localparam int unsigned Lines = zyntru_pkg::MaxN >> ColumnBits;
  typedef logic [2**ColumnBits-1:0] columns_t;
  typedef logic [$clog2(Lines)-1:0] line_t;

endpackage

`default_nettype wire
