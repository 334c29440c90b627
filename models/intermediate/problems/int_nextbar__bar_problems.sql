{{ config(materialized='ephemeral') }}

{%- set day, week, month = nextbar.limit('day'), nextbar.limit('week'), nextbar.limit('month') %}
{%- set min_still_rows, steady, min_difference = 20, 0.1, 0.001 %}

-- Bars whose size, stamps or series the files do not settle.
with sizes as (
    select * from {{ ref('nextbar', 'int_nextbar__bar_size') }}
),

assets as (
    select * from {{ ref('nextbar', 'int_nextbar__assets') }}
),

faults as (
    select
        feed_number,
        count(*) filter (where fault = 'its stamp lies between two bars') as n_off_grid,
        count(*) filter (where is_off_hours and not is_closed_day and fault is null) as n_off_hours
    from {{ ref('nextbar', 'int_nextbar__placed_bars') }}
    where fault is not null or is_off_hours
    group by feed_number
),

feeds as (
    select
        feeds.*,
        assets.asset,
        assets.calendar,
        sizes.bar_seconds as build_seconds,
        sizes.bar_size as build_size,
        sizes.origin = 'given' as is_size_given,
        {{ nextbar.size_name('feeds.bar_seconds') }} as own_size,
        coalesce(faults.n_off_grid, 0) as n_off_grid,
        coalesce(faults.n_off_hours, 0) as n_off_hours
    from {{ ref('nextbar', 'int_nextbar__feeds') }} as feeds
    inner join assets on feeds.asset_number = assets.asset_number
    left join faults on feeds.feed_number = faults.feed_number
    cross join sizes
),

diagnosed as (
    select
        *,
        case
            when bar_seconds > {{ month }} or bar_seconds < 60
                then {{ nextbar.sentence('has {own_size} bars, and sizes run from 1min to 1mo. Export daily bars.') }}
            when bar_seconds > build_seconds then {{ nextbar.sentence(
                'has {own_size} bars, which are too coarse for predictions about {build_size} bars. Export finer bars,'
                ' or set ⟦bar_size: {own_size}⟧.'
            ) }}
            when
                bar_seconds < build_seconds
                and (bar_seconds = {{ week }} or (build_seconds < {{ day }} and build_seconds % bar_seconds <> 0))
                then {{ nextbar.sentence(
                    'has {own_size} bars, which do not add up to {build_size} bars. Export finer bars.'
                ) }}
            when n_third_opens > 0 and 2 * n_third_opens >= n_stamps and n_timed = 0 and n_stamps < n_rows / 2.0
                then
                    'has several bars on a date, and no time to tell them apart.'
                    || ' Name the time or the asset in nextbar_bar_columns.'
            when is_irregular and label <> 'snapshot' then {{ nextbar.sentence(
                'has several rows a day at uneven times. If they are snapshots of a price, name their time as'
                ' observed_at in nextbar_bar_columns.'
            ) }}
            when bar_seconds < {{ day }} and n_naive > 0 and {{ nextbar.given_text('timezone') }} is null
                then {{ nextbar.sentence('has {own_size} bars whose times have no offset. ' ~ nextbar.zone_cure()) }}
            when 2 * n_off_grid > n_rows or n_off_hours > 0.9 * n_rows then {{ nextbar.sentence(
                'has {own_size} bars whose stamps do not fit the sessions of {calendar}. Check nextbar_timezone and the'
                ' calendar.'
            ) }}
            when not {{ nextbar.has_bars() | lower }} or given_label is not null then null
            when bar_seconds = {{ week }} and 2 * n_midweek > n_rows
                then 'has weeks that start in mid-week. Export daily bars, or weeks from Monday.'
            when bar_seconds = {{ week }} and 2 * n_sundays > n_rows then {{ nextbar.sentence(
                'has weekly bars dated on Sundays. If each Sunday starts its week, set ⟦bar_label: start⟧; if it ends'
                ' it, as in pandas, ⟦bar_label: end⟧.'
            ) }}
            when
                is_daily and label <> 'close_is_open' and n_ranged >= {{ min_still_rows }}
                and {{ nextbar.is_most('n_still', 'n_ranged') }}
                then {{ nextbar.sentence(
                    'closes at its open on {n_still} of {n_ranged} days. If each close is really the price at the start'
                    ' of its day, set ⟦bar_label: end⟧; if it is the close, ⟦bar_label: start⟧.'
                ) }}
            when
                is_daily and label = 'start' and is_round_the_clock and not is_currency
                and n_alone + n_naive = 0 and 2 * n_in_session > n_rows
                then {{ nextbar.sentence(
                    'has daily bars stamped in the middle of a day of {calendar}. If the venue\'s day starts at that'
                    ' hour, add its calendar to nextbar_calendars and name it in nextbar_calendar; to take each for the'
                    ' day that its stamp is in, set ⟦bar_label: start⟧.'
                ) }}
        end as fault
    from feeds
),

-- A file named like a ticker (SP500.csv) may hold many assets, in a column that was not recognised.
crowded_files as (
    select distinct
        source_file,
        layout_number
    from {{ ref('nextbar', 'stg_nextbar__bars') }}
    where source_file in (
        select feeds.source_file from feeds
        where feeds.n_second_prices >= 0.9 * feeds.n_stamps
    )
),

crowded as (
    select
        feeds.source_file,
        {{ nextbar.text_list('columns.quoted_name') }} as names,
        min(columns.quoted_name) as first_name
    from feeds
    inner join crowded_files as files on feeds.source_file = files.source_file
    inner join {{ ref('nextbar', 'stg_nextbar__columns') }} as columns
        on files.layout_number = columns.layout_number and columns.input_name = 'bars' and columns.unread_number <= 30
    inner join {{ ref('nextbar', 'stg_nextbar__columns') }} as namers
        on
            files.layout_number = namers.layout_number and namers.input_name = 'bars' and namers.role = 'asset'
            and namers.origin = 'file_name'
    group by feeds.source_file
),

rivals as (
    select
        asset_number,
        period_number,
        min(period_date) as period_date,
        min(source_file) as one_file,
        max(source_file) as other_file,
        min(case when is_conflicting then series end) as one_series,
        max(case when is_conflicting then series end) as other_series,
        count(distinct series) as n_series,
        count(distinct observed_at) as n_observations,
        ln(max(close) / min(close)) as difference,
        ln(max(open) / min(open)) as open_difference
    from {{ ref('nextbar', 'int_nextbar__bar_ranks') }}
    group by asset_number, period_number, is_finer, own_closes_at
),

-- Two downloads on two scales differ by the same ratio from one bar to the next, or at the open as at the close.
scaled as (
    select
        *,
        (
            lag(period_number) over in_order = period_number - 1
            and abs(difference - lag(difference) over in_order) < {{ steady }} * difference
        )
        or (one_file <> other_file and abs(open_difference - difference) < {{ steady }} * difference) as is_steady
    from rivals
    where difference > {{ min_difference }} and n_series < 2 and (one_file <> other_file or n_observations < 2)
    window in_order as (partition by asset_number order by period_number)
)

select {{ nextbar.price_problem('stamps', '{source_file}: {asset} {fault}', 'asset_number') }}
from diagnosed
where fault is not null

union all

select
    {{ nextbar.price_problem('size',
        'The bars are of several sizes, from {' ~ nextbar.size_name('finest_seconds') ~ '} to {bar_size}. Say which the'
        ' predictions are about: ⟦bar_size: {bar_size}⟧ rolls up the finer ones.'
    ) }}
from sizes
where origin = 'evidence' and finest_seconds < coarsest_seconds and not (has_only_dates and bar_seconds = {{ day }})

union all

select
    {{ nextbar.price_problem('size',
        'nextbar_grace_minutes is as long as a {bar_size} bar, so a call could be made after the move. Leave it unset.'
    ) }}
from sizes
where grace_seconds >= bar_seconds

union all

select
    {{ nextbar.price_problem('columns',
        '{source_file} has no asset column, but several prices for each date. If one of {names} names the asset, map'
        ' it, as in ⟦bar_columns: [[asset: {first_name}]]⟧; if it is all one asset, name that in nextbar_asset.'
    ) }}
from crowded

union all

select
    {{ nextbar.price_problem('series',
        '{min(assets.asset)} has two series: on {count(*)} bars from {min(scaled.period_date)}, its closes in'
        ' {min(scaled.one_file)} and {max(scaled.other_file)} differ by a steady {exp(avg(scaled.difference)) - 1:%},'
        ' as when one download is adjusted and another is not. Keep one of them, or fetch the whole history again.',
        'scaled.asset_number',
    ) }}
from scaled
inner join assets on scaled.asset_number = assets.asset_number
group by scaled.asset_number
having
    2 * count(*) filter (where scaled.is_steady) >= count(*)
    and (
        count(*) filter (where scaled.is_steady) >= 2
        or bool_or(
            scaled.is_steady and scaled.open_difference is not null and scaled.one_file <> scaled.other_file
        )
    )

union all

select
    {{ nextbar.price_problem('series',
        '{min(assets.asset)} has several series on {count(*)} bars, such as "{min(rivals.one_series)}" and'
        ' "{max(rivals.other_series)}" from {min(rivals.period_date)}, and no rule picks one. Keep only the rows of the'
        ' series that was predicted, or make the series the asset in nextbar_bar_columns.',
        'rivals.asset_number',
    ) }}
from rivals
inner join assets on rivals.asset_number = assets.asset_number
where rivals.one_series <> rivals.other_series
group by rivals.asset_number
