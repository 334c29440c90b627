{%- set min_frozen = 5 %}

-- Each period's chosen row, as a whole bar where finer ones are rolled up, with the evidence that it only repeats
-- the one before.
with rolled_up as (
    select
        asset_number,
        period_number,
        min(case when reaches_open then coalesce(own_closes_at, closes_at) end) as first_closes_at,
        max(high) as high,
        min(low) as low,
        sum(volume) as volume
    from {{ ref('nextbar', 'int_nextbar__placed_bars') }}
    where is_finer and fault is null and not is_copy
    group by asset_number, period_number
),

first_opens as (
    select
        bars.asset_number,
        bars.period_number,
        min(bars.open) as open
    from {{ ref('nextbar', 'int_nextbar__placed_bars') }} as bars
    inner join rolled_up
        on
            bars.asset_number = rolled_up.asset_number
            and bars.period_number = rolled_up.period_number
            and coalesce(bars.own_closes_at, bars.closes_at) = rolled_up.first_closes_at
    where bars.is_finer and bars.reaches_open and bars.fault is null and not bars.is_copy
    group by bars.asset_number, bars.period_number
),

chosen as (
    select
        bars.asset_number,
        bars.calendar_number,
        bars.period_number,
        bars.period_date,
        bars.series,
        {%- for column in ['open', 'high', 'low', 'volume'] %}
            case
                when bars.is_close_an_open then null
                when bars.is_finer then {{ 'first_opens' if loop.first else 'rolled_up' }}.{{ column }}
                else bars.{{ column }}
            end as {{ column }},
        {%- endfor %}
        bars.close,
        bars.adj_close,
        case when not bars.is_finer then bars.previous_close end as restated_close,
        rolled_up.asset_number is not null as has_finer_bars
    from {{ ref('nextbar', 'int_nextbar__contending_bars') }} as bars
    left join {{ ref('nextbar', 'int_nextbar__bar_ranks') }} as ranks on {{ nextbar.same_bar_row('bars', 'ranks') }}
    left join rolled_up on bars.asset_number = rolled_up.asset_number and bars.period_number = rolled_up.period_number
    left join first_opens
        on bars.asset_number = first_opens.asset_number and bars.period_number = first_opens.period_number
    left join {{ ref('nextbar', 'int_nextbar__doubted_assets') }} as doubted on bars.asset_number = doubted.asset_number
    where not coalesce(ranks.is_conflicting or ranks.is_superseded, false) and doubted.asset_number is null
),

compared as (
    select
        *,
        {{ nextbar.is_same_price('close', 'lag(close) over in_order') }} as is_unmoved,
        {%- for price in ['open', 'high', 'low'] %}
            coalesce(
                {{ nextbar.is_same_price(price, 'lag(' ~ price ~ ') over in_order') }},
                {{ price }} is null and lag({{ price }}) over in_order is null
            ) and
        {%- endfor %}
        (volume is not distinct from lag(volume) over in_order) as is_rest_repeated
    from chosen
    window in_order as (partition by asset_number order by period_number)
),

traded_assets as (
    select distinct asset_number from chosen
    where volume > 0
),

frozen_periods as (
    select
        calendar_number,
        period_number
    from compared
    group by calendar_number, period_number
    having
        count(*) filter (where is_unmoved and volume is null) >= {{ min_frozen }}
        and {{ nextbar.is_most('count(*) filter (where is_unmoved and volume is null)', 'count(*)') }}
)

select
    bars.asset_number,
    bars.period_number,
    bars.period_date,
    bars.series,
    bars.open,
    bars.high,
    bars.low,
    bars.close,
    bars.adj_close,
    bars.restated_close,
    bars.volume,
    bars.has_finer_bars,
    coalesce(bars.is_unmoved and bars.volume = 0 and traded_assets.asset_number is not null, false) as is_untraded,
    coalesce(bars.is_unmoved and bars.is_rest_repeated and (bars.volume > 0 or bars.high > bars.low), false)
        as is_whole_bar_repeated,
    coalesce(bars.is_unmoved and bars.volume is null and frozen_periods.period_number is not null, false)
        as is_market_frozen
from compared as bars
left join traded_assets on bars.asset_number = traded_assets.asset_number
left join frozen_periods
    on bars.calendar_number = frozen_periods.calendar_number and bars.period_number = frozen_periods.period_number
