{{ config(materialized='ephemeral') }}

{%- set fractions = ['prob_up', 'confidence', 'interval_level'] %}
{%- set min_unreadable = 10 %}

-- Files whose values would be read as something that they are not.
with columns as (
    select * from {{ ref('nextbar', 'stg_nextbar__columns') }}
),

logs as (
    select
        source_file,
        layout_number,
        min(style_problem) as style_problem,
        count(*) as n_rows,
        count(loose_date) as n_dates,
        {%- for name in fractions %}
            min(case when {{ name }} > 2 and {{ name }} <= 100 then {{ name }} end) as {{ name }}_example,
            2 * count(*) filter (where {{ name }} > 2 and {{ name }} <= 100) > count(*) filter (where {{ name }} > 0)
                as is_{{ name }}_in_percent,
        {%- endfor %}
        2 * count(*) filter (where direction = 'down' and prob_up > 0.5)
        > count(*) filter (where direction = 'down' and prob_up is not null) as is_probability_of_the_call
    from {{ ref('nextbar', 'stg_nextbar__predictions') }}
    group by source_file, layout_number
),

bars as (
    select
        source_file,
        layout_number,
        min(style_problem) as style_problem,
        count(*) as n_rows,
        count(bar_date) as n_dates,
        count(unreadable) as n_unreadable,
        min(unreadable) as unreadable
    from {{ ref('nextbar', 'stg_nextbar__bars') }}
    group by source_file, layout_number
),

files as (
    {%- for input, rows, mapping, day in [
        ('predictions', 'logs', 'prediction_columns', 'as_of'),
        ('bars', 'bars', 'bar_columns', 'bar_date'),
    ] %}
        select
            '{{ input }}' as input_name,
            '{{ mapping }}' as mapping,
            '{{ day }}' as day_role,
            source_file,
            layout_number,
            style_problem,
            2 * n_dates <= n_rows as lacks_dates
        from {{ rows }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

indexed_files as (
    select files.*
    from files
    inner join columns on files.input_name = columns.input_name and files.layout_number = columns.layout_number
    where columns.is_index and columns.role is not null
),

log_columns as (
    select
        logs.*,
        columns.role,
        columns.quoted_name,
        columns.column_name,
        columns.column_key,
        columns.origin,
        {{ nextbar.percent_mapping() }} as as_percent
    from logs
    inner join columns on logs.layout_number = columns.layout_number and columns.input_name = 'predictions'
)

select {{ nextbar.problem('style', '{style_problem}') }}
from (
    select style_problem from files
    union distinct
    select style_problem from {{ ref('nextbar', 'stg_nextbar__actions') }}
    union distinct
    select style_problem from {{ ref('nextbar', 'stg_nextbar__calendar_overrides') }}
) as styles
where style_problem is not null

union all

select
    {{ nextbar.problem('columns',
        '{source_file} has no {day_role} column, and its index holds no dates. Name the column, as in'
        ' ⟦{mapping}: [[{day_role}: "your column"]]⟧.'
    ) }}
from indexed_files
where lacks_dates and style_problem is null

{%- for name in fractions %}

    union all

    -- A few values above 1 are invalid rows. Most of them, up to 100, are a column in percent.
    select
        {{ nextbar.problem('percent',
            '{source_file}: {role} ({quoted_name}) holds values from 0 to 100, such as "{' ~ name ~ '_example:0}",'
            ' and must be'
            ' from 0 to 1. If they are percentages, set ⟦prediction_columns: [[{role}: {as_percent}]]⟧.'
        ) }}
    from log_columns
    where role = '{{ name }}' and is_{{ name }}_in_percent
{%- endfor %}

union all

select
    {{ nextbar.problem('percent',
        '{source_file}: {quoted_name} may be in percent, and {role} is a fraction. Set'
        ' ⟦prediction_columns: [[{role}: {as_percent}]]⟧, or ⟦prediction_columns: [[{role}: {quoted_name}]]⟧ to take it'
        ' as it is.'
    ) }}
from log_columns
where role = 'predicted_return' and origin = 'column' and position('%' in column_name) > 0

union all

-- "down, 0.8" under a name such as `probability` is the chance of being right, not the chance of a rise.
select
    {{ nextbar.problem('probability',
        '{source_file}: {quoted_name} is above 0.5 on most down calls. If it is the probability that the call is right,'
        ' set ⟦prediction_columns: [[confidence: {quoted_name}]]⟧; if that of a rise,'
        ' ⟦prediction_columns: [[prob_up: {quoted_name}]]⟧.'
    ) }}
from log_columns
where
    role = 'prob_up' and origin = 'column' and is_probability_of_the_call
    and not {{ nextbar.matches('column_key', '.*(up|long|상승).*') }}

union all

-- One file among many must not fall out as invalid rows without a word.
select
    {{ nextbar.problem('unreadable',
        '{source_file}: {n_unreadable} of its {n_rows} rows cannot be read; in one, {unreadable}. Write dates as'
        ' 2024-03-08 and prices as 1234.5, or name the right column in nextbar_bar_columns.'
    ) }}
from bars
where
    style_problem is null
    and (n_unreadable = n_rows or (n_unreadable >= {{ min_unreadable }} and 2 * n_unreadable > n_rows))

union all

select
    {{ nextbar.problem('unreadable',
        '{source_file}, row {source_row}: {unreadable}. Each row needs a calendar, a date such as 2024-03-08, and'
        ' is_closed (true or false) or opens_at or closes_at such as 13:00.'
    ) }}
from {{ ref('nextbar', 'stg_nextbar__calendar_overrides') }}
where unreadable is not null and style_problem is null

union all

select
    {{ nextbar.problem('unreadable',
        '{source_file}, row {source_row}: {unreadable}. Each row needs an asset, a date, and one of: split with the new'
        ' shares for one old, rename with the new symbol, delisting with the last value of a share.'
    ) }}
from {{ ref('nextbar', 'stg_nextbar__actions') }}
where unreadable is not null and style_problem is null
