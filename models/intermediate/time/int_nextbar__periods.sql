{%- set anchors = nextbar.grid_anchors('opens_at', 'session_opens_at', 'session_date') %}
{%- set day = nextbar.limit('day') %}
{%- set spare_days, spare_bars = 20, 30 %}

-- Each bar's slot in its calendar, densely numbered, over the dates that the inputs span.
with sizes as (
    select * from {{ ref('nextbar', 'int_nextbar__bar_size') }}
),

ends as (
    select
        min(stamp_date) as first_date,
        max(stamp_date) as last_date
    from {{ ref('nextbar', 'int_nextbar__stamps') }}
    where is_covered
    union all
    select
        cast(min(observed_at) as date) as first_date,
        cast(max(case when bar_date is null then observed_at end) as date) as last_date
    from {{ ref('nextbar', 'int_nextbar__bar_rows') }}
    union all
    select
        cast(min(first_made_at) as date) as first_date,
        cast(max(last_undated_made_at) as date) as last_date
    from {{ ref('nextbar', 'int_nextbar__versions') }}
),

-- Room on both sides for the longest horizon. A market may trade for a twelfth of the week, or on half of its days.
margins as (
    select
        cast(least(20000, {{ spare_days }} + max(
            (coalesce(versions.longest_horizon, 1) + {{ spare_bars }}) * sizes.bar_seconds / {{ day }}.0
            * case when sizes.bar_unit = 'minute' then 12 else 2 end
            + case when versions.has_horizon_in_days then 7 * versions.longest_horizon else 0 end
        )) as integer) as n_days
    from {{ ref('nextbar', 'int_nextbar__versions') }} as versions
    cross join sizes
),

spans as (
    select
        min(ends.first_date) - coalesce(max(margins.n_days), 0) as first_date,
        max(ends.last_date) + coalesce(max(margins.n_days), 0) as last_date
    from ends
    cross join margins
),

predicted_calendars as (
    select distinct calendar_number from {{ ref('nextbar', 'int_nextbar__assets') }}
    where not is_spare
),

-- The grid that most of the calendar's intraday stamps lie on. A spare asset has a say only where no other has.
grids as (
    select
        assets.calendar_number,
        case greatest(sum(feeds.n_on_segment), sum(feeds.n_on_session), sum(feeds.n_on_clock), sum(feeds.n_on_utc))
            {%- for grid in anchors %}
                when sum(feeds.n_on_{{ grid }}) then '{{ grid }}'
            {%- endfor %}
        end as grid
    from {{ ref('nextbar', 'int_nextbar__feeds') }} as feeds
    inner join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on feeds.asset_number = assets.asset_number
    left join predicted_calendars on assets.calendar_number = predicted_calendars.calendar_number
    where not assets.is_spare or predicted_calendars.calendar_number is null
    group by assets.calendar_number
),

sessions as (
    select
        sessions.*,
        calendars.timezone,
        sizes.bar_seconds,
        sizes.bar_unit,
        coalesce(grids.grid, 'segment') as grid
    from {{ ref('nextbar', 'int_nextbar__sessions') }} as sessions
    inner join {{ ref('nextbar', 'int_nextbar__calendars') }} as calendars
        on sessions.calendar_number = calendars.calendar_number
    left join grids on sessions.calendar_number = grids.calendar_number
    cross join sizes
    cross join spans
    where sessions.session_date between spans.first_date and spans.last_date
),

segments as (
    {%- for opens, closes in [('opens_at', 'coalesce(break_starts_at, closes_at)'), ('break_ends_at', 'closes_at')] %}
        select
            calendar_number,
            session_number,
            session_date,
            timezone,
            bar_seconds,
            grid,
            opens_at as session_opens_at,
            {{ opens }} as opens_at,
            {{ closes }} as closes_at
        from sessions
        where bar_unit = 'minute' and {{ opens }} < {{ closes }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

anchored as (
    select
        *,
        case grid
            {%- for grid, anchor in anchors.items() %}
                when '{{ grid }}' then {{ anchor }}
            {%- endfor %}
        end as anchor_at
    from segments
),

cuts as (
    select
        *,
        {{ nextbar.each_number(
            'cast(floor(' ~ nextbar.seconds_between('anchor_at', 'opens_at') ~ ' / bar_seconds) as integer)',
            'cast(ceil(' ~ nextbar.seconds_between('anchor_at', 'closes_at') ~ ' / bar_seconds) as integer) - 1',
        ) }} as cut_number
    from anchored
),

-- A piece is the part of one period that lies in one segment, or in one session of a week or month.
pieces as (
    select
        calendar_number,
        session_number,
        session_date,
        cast({{ nextbar.epoch('anchor_at') }} + cut_number * bar_seconds as bigint) as period_key,
        {{ nextbar.add_seconds('anchor_at', 'cut_number * bar_seconds') }} as labelled_at,
        greatest(opens_at, {{ nextbar.add_seconds('anchor_at', 'cut_number * bar_seconds') }}) as opens_at,
        least(closes_at, {{ nextbar.add_seconds('anchor_at', '(cut_number + 1) * bar_seconds') }}) as closes_at
    from cuts
    union all
    select
        calendar_number,
        session_number,
        session_date,
        {{ nextbar.date_bucket('session_date', 'bar_unit') }} as period_key,
        opens_at as labelled_at,
        opens_at,
        closes_at
    from sessions
    where bar_unit <> 'minute'
),

joined as (
    select
        calendar_number,
        max(session_number) as session_number,
        min(session_date) as first_date,
        max(session_date) as period_date,
        min(labelled_at) as labelled_at,
        min(opens_at) as opens_at,
        max(closes_at) as closes_at
    from pieces
    group by calendar_number, period_key
),

numbered as (
    select
        joined.*,
        calendars.timezone,
        sizes.bar_unit,
        cast(
            case when sizes.bar_unit = 'day' then joined.session_number else row_number() over in_order end as integer
        ) as period_number,
        -- No moment lies between such a period and the one before, so a call of it is in time for a short while.
        case
            when calendars.is_round_the_clock or joined.opens_at = lag(joined.closes_at) over in_order
                then {{ nextbar.add_seconds('joined.opens_at', 'sizes.grace_seconds') }}
            else joined.opens_at
        end as starts_at
    from joined
    inner join {{ ref('nextbar', 'int_nextbar__calendars') }} as calendars
        on joined.calendar_number = calendars.calendar_number
    cross join sizes
    window in_order as (partition by joined.calendar_number order by joined.opens_at)
),

-- A call made after its cutoff is too late to enter in this period.
cut_off as (
    select
        *,
        {{ 'closes_at' if nextbar.entry() in ('next_close', 'stated') else 'starts_at' }} as cutoff_at
    from numbered
)

select
    calendar_number,
    period_number,
    first_date,
    period_date,
    {{ nextbar.date_bucket('period_date', 'bar_unit') }} as date_bucket,
    (period_date is distinct from lead(period_date) over in_order) as is_last_of_date,
    cast(extract(hour from {{ nextbar.to_local('opens_at', 'timezone') }}) as integer) as local_hour,
    {%- for edge in ['labelled_at', 'opens_at', 'starts_at', 'cutoff_at', 'closes_at'] %}
        {{ edge }},
        coalesce(lead({{ edge }}) over in_order, closes_at) as next_{{ edge }},
    {%- endfor %}
    {{ nextbar.iso_weekday('period_date') }} as weekday
from cut_off
window in_order as (partition by calendar_number order by period_number)
