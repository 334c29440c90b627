models:
  - name: int_nextbar__column_problems
    description: >
      Inputs and columns that are missing or ambiguous.
  - name: int_nextbar__value_problems
    description: >
      Values that would be misread.
  - name: int_nextbar__time_problems
    description: >
      Dates and times whose meaning a file leaves open.
  - name: int_nextbar__calendar_problems
    description: >
      Calendars that are unknown or do not fit.
  - name: int_nextbar__bar_problems
    description: >
      Sizes, stamps and series that the bars leave open.
  - name: int_nextbar__price_problems
    description: >
      The problems of calendars, bars and times, each marked if it is about a spare asset alone.
  - name: int_nextbar__doubted_assets
    description: >
      One row for each spare asset that has a problem.
  - name: int_nextbar__reading_problems
    description: >
      Dates, codes and units that the log leaves open.
  - name: int_nextbar__question_problems
    description: >
      Logs that leave open which bar or which model.
  - name: int_nextbar__invalid_problems
    description: >
      Too many invalid rows.
  - name: int_nextbar__problems
    description: >
      One row for each reason to stop. A message marks each cure as a setting between double brackets.
  - name: int_nextbar__gate
    description: >
      Stops the build if there is any problem.
