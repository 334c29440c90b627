models:
  - name: int_nextbar__symbols
    description: >
      One row for each spelling of a symbol in the inputs, with the instrument that it means.
  - name: int_nextbar__assets
    description: >
      One row for each instrument, with its calendar. A spare one has bars, and no prediction is about it.
  - name: int_nextbar__adjustments
    description: >
      One row for each real bar that a split, a suspected split or a change of series leads into.
