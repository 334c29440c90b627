{{ config(materialized='ephemeral') }}

{%- set min_midnights = 20 %}

-- Files whose dates or times could mean two things.
with columns as (
    select * from {{ ref('nextbar', 'stg_nextbar__columns') }}
),

files as (
    {%- for input, mapping, instant, day in [
        ('predictions', 'prediction_columns', 'made_at', 'as_of'),
        ('bars', 'bar_columns', 'observed_at', 'bar_date'),
    ] %}
        select
            '{{ input }}' as input_name,
            '{{ mapping }}' as mapping,
            '{{ instant }}' as instant_role,
            '{{ day }}' as day_role,
            source_file,
            layout_number,
            count(*) as n_instants,
            count(*) filter (where {{ instant }}_form = 'date') as n_bare,
            count(*) filter (where {{ instant }}_form = 'midnight') as n_midnights,
            min(case when {{ instant }}_form in ('local', 'midnight') then {{ instant }} end) as naive_example
        from {{ ref('nextbar', 'stg_nextbar__' ~ input) }}
        where {{ instant }}_form is not null
        group by source_file, layout_number
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

instants as (
    select
        files.*,
        columns.quoted_name,
        -- Dates that a tool has padded with 00:00:00 are bare dates too, when there are enough of them to tell.
        files.n_bare = files.n_instants
        or (files.n_instants >= {{ min_midnights }} and files.n_midnights = files.n_instants) as are_bare
    from files
    inner join columns
        on
            files.input_name = columns.input_name
            and files.layout_number = columns.layout_number
            and files.instant_role = columns.role
),

gecko_layouts as (
    select layout_number
    from columns
    where input_name = 'bars'
    group by layout_number
    having
        bool_or(role = 'close' and column_key = 'price')
        and bool_or(role = 'bar_date' and not is_given)
        and bool_or(is_unread and column_key in ('marketcap', 'marketcaps'))
),

gecko_files as (
    select distinct source_file
    from {{ ref('nextbar', 'stg_nextbar__bars') }}
    where
        layout_number in (select gecko_layouts.layout_number from gecko_layouts)
        and bar_date_form in ('date', 'midnight') and open is null
),

questions as (
    select
        input_name,
        source_file,
        {{ nextbar.problem('bare dates',
            '{source_file}: {instant_role} ({quoted_name}) holds bare dates, which do not say when a row was recorded.'
            ' If they are the dates of closes, set ⟦{mapping}: [[{day_role}: {quoted_name}]]⟧; to leave them out,'
            ' ⟦{mapping}: [[{instant_role}: null]]⟧.'
        ) }}
    from instants
    where are_bare

    union all

    select
        input_name,
        source_file,
        {{ nextbar.problem('zone',
            '{source_file}: {instant_role} ({quoted_name}) holds times without an offset, such as'
            ' "{left(' ~ nextbar.as_text('naive_example') ~ ', 16)}". ' ~ nextbar.zone_cure()
        ) }}
    from instants
    where not are_bare and naive_example is not null and {{ nextbar.given_text('timezone') }} is null

    union all

    select
        'bars' as input_name,
        source_file,
        {{ nextbar.problem('stamps',
            '{source_file} looks like CoinGecko\'s prices, where the price under a date is the close of the day before.'
            ' If it is, set ⟦bar_label: end⟧; if each price is the close of its own date, ⟦bar_label: start⟧.'
        ) }}
    from gecko_files
    where {{ nextbar.given_text('bar_label') }} is null
),

-- A question about a file of bars is one about each asset in it.
holdings as (
    select distinct
        source_file,
        asset_number
    from {{ ref('nextbar', 'int_nextbar__stamped_bars') }}
    where source_file in (
        select questions.source_file from questions
        where questions.input_name = 'bars'
    )
)

select
    questions.topic,
    questions.message,
    holdings.asset_number
from questions
left join holdings on questions.input_name = 'bars' and questions.source_file = holdings.source_file
