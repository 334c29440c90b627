{%- set longest_halt_days = 30 %}

-- What an asset has in each period: a real bar, or what stood in its place. Prices are adjusted here, once: a price
-- times its `factor` is on one scale for the whole asset. With running counts, any span needs only its two ends.
with last_bars as (
    select
        asset_number,
        max(period_number) as period_number
    from {{ ref('nextbar', 'int_nextbar__chosen_bars') }}
    group by asset_number
),

-- Adjustments are few, so they are added up first. Each total then holds until the next adjustment.
totals as (
    select
        adjustments.asset_number,
        adjustments.period_number as first_number,
        coalesce(lead(adjustments.period_number) over in_order - 1, last_bars.period_number) as last_number,
        adjustments.is_suspected_split,
        adjustments.multiple,
        exp(sum(ln(adjustments.multiple)) over in_order) as factor,
        count(case when adjustments.is_suspected_split then 1 end) over in_order as n_suspected_splits,
        count(case when adjustments.source = 'series' then 1 end) over in_order as n_series_breaks
    from {{ ref('nextbar', 'int_nextbar__adjustments') }} as adjustments
    inner join last_bars on adjustments.asset_number = last_bars.asset_number
    window in_order as (partition by adjustments.asset_number order by adjustments.period_number)
),

in_force as (
    select
        *,
        {{ nextbar.each_number('first_number', 'last_number') }} as period_number
    from totals
),

real_bars as (
    select
        bars.*,
        coalesce(bars.period_number = in_force.first_number and in_force.is_suspected_split, false)
            as is_suspected_split,
        case when bars.period_number = in_force.first_number then in_force.multiple else 1 end as multiple,
        coalesce(in_force.factor, 1) as factor,
        coalesce(in_force.n_suspected_splits, 0) as n_suspected_splits,
        coalesce(in_force.n_series_breaks, 0) as n_series_breaks
    from {{ ref('nextbar', 'int_nextbar__real_bars') }} as bars
    left join in_force on bars.asset_number = in_force.asset_number and bars.period_number = in_force.period_number
),

-- A halt usually comes before a delisting, and a prediction that ends in it settles too.
delistings as (
    select
        bars.asset_number,
        assets.delisted_on,
        case
            when bars.period_date + {{ longest_halt_days }} >= assets.delisted_on then bars.period_date + 1
            else assets.delisted_on
        end as settles_from_date,
        assets.last_value * bars.factor as adjusted_last_value
    from real_bars as bars
    inner join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on bars.asset_number = assets.asset_number
    where
        bars.period_date < assets.delisted_on
        and coalesce(bars.next_date, assets.delisted_on) >= assets.delisted_on
        and assets.delisted_on <= cast({{ nextbar.now() }} as date)
),

stand_ins as (
    select
        asset_number,
        period_number,
        status,
        stand_in,
        row_number() over (
            partition by asset_number, period_number
            order by
                case status
                    when 'incomplete' then 1
                    when 'conflicting' then 2
                    when 'no_trade' then 3
                    when 'stale_copy' then 4
                    when 'holiday_copy' then 5
                    else 6
                end,
                stand_in
        ) as place
    from {{ ref('nextbar', 'int_nextbar__bar_statuses') }}
    where status not in ('real', 'superseded', 'rolled_up') and period_number is not null
),

first_stand_ins as (
    select * from stand_ins
    where place = 1
)

select
    coalesce(bars.asset_number, others.asset_number) as asset_number,
    coalesce(bars.period_number, others.period_number) as period_number,
    case when bars.close is not null then 'real' else others.status end as status,
    case when bars.close is null then others.stand_in end as stand_in,
    -- A split inside a week or month leaves its open on the old scale.
    case
        when sizes.bar_unit in ('minute', 'day') or (bars.multiple = 1 and not bars.is_suspected_split) then bars.open
    end
        as open,
    bars.high,
    bars.low,
    bars.close,
    bars.factor,
    bars.previous_close,
    bars.previous_period_number,
    bars.close / bars.previous_close * bars.multiple as step,
    bars.is_suspected_split,
    cast(bars.n_suspected_splits as integer) as n_suspected_splits,
    cast(bars.n_series_breaks as integer) as n_series_breaks,
    delistings.settles_from_date,
    delistings.adjusted_last_value / bars.factor as last_value
from real_bars as bars
left join delistings on bars.asset_number = delistings.asset_number and bars.period_date < delistings.delisted_on
full outer join first_stand_ins as others
    on bars.asset_number = others.asset_number and bars.period_number = others.period_number
cross join {{ ref('nextbar', 'int_nextbar__bar_size') }} as sizes
