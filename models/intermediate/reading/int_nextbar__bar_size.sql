{%- set day, week, month = nextbar.limit('day'), nextbar.limit('week'), nextbar.limit('month') %}
{%- set grace_minutes = nextbar.setting('grace_minutes') %}
{%- set graces_in_a_bar = 288 %}

-- The size of bar that the predictions are about. One row.
with feeds as (
    select
        min(feeds.bar_seconds) as finest_seconds,
        max(feeds.bar_seconds) as coarsest_seconds
    from {{ ref('nextbar', 'int_nextbar__feeds') }} as feeds
    inner join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on feeds.asset_number = assets.asset_number
    where not assets.is_spare
),

logs as (
    select coalesce({{ nextbar.is_most('sum(n_dated)', 'sum(n_rows)') }}, false) as has_only_dates
    from {{ ref('nextbar', 'int_nextbar__versions') }}
),

chosen as (
    select
        feeds.*,
        logs.has_only_dates,
        case
            when {{ nextbar.setting('bar_size') or 'null' }} > 0 then 'given'
            when feeds.coarsest_seconds is null then 'default'
            else 'evidence'
        end as origin,
        cast(coalesce(
            {{ nextbar.setting('bar_size') or 'null' }},
            case when feeds.coarsest_seconds >= {{ day }} or not logs.has_only_dates then feeds.coarsest_seconds end,
            {{ day }}
        ) as integer) as bar_seconds
    from feeds
    cross join logs
)

select
    *,
    {{ nextbar.size_name('bar_seconds') }} as bar_size,
    case
        when bar_seconds >= {{ month }} then 'month'
        when bar_seconds = {{ week }} then 'week'
        when bar_seconds = {{ day }} then 'day'
        else 'minute'
    end as bar_unit,
    least(bar_seconds, {{ day }}) as slot_seconds,
    -- In whole milliseconds, which every engine keeps alike.
    floor(1000 * coalesce(
        {{ nextbar.as_double('null' if grace_minutes is none else 60 * grace_minutes) }},
        {{ nextbar.as_double('bar_seconds') }} / {{ graces_in_a_bar }}
    )) / {{ nextbar.as_double(1000) }} as grace_seconds
from chosen
