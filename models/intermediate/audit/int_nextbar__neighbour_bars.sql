-- Each real bar of a predicted asset beside its neighbours, with every price on the asset's one adjusted scale.
with bars as (
    select
        asset_number,
        period_number,
        factor,
        open * factor as open,
        high * factor as high,
        low * factor as low,
        close * factor as close,
        n_suspected_splits + n_series_breaks as n_breaks
    from {{ ref('nextbar', 'int_nextbar__prices') }}
    where status = 'real' and {{ nextbar.is_predicted() }}
),

followed as (
    select
        *,
        lag(period_number) over in_order = period_number - 1 and lag(n_breaks) over in_order = n_breaks as has_previous,
        lead(period_number) over in_order = period_number + 1 and lead(n_breaks) over in_order = n_breaks as has_next,
        {%- for price in ['open', 'high', 'low', 'close'] %}
            lead({{ price }}) over in_order as next_{{ price }},
        {%- endfor %}
        lag(close) over in_order as previous_close
    from bars
    window in_order as (partition by asset_number order by period_number)
)

select
    followed.asset_number,
    followed.period_number as day_number,
    followed.n_breaks,
    followed.factor,
    followed.high,
    followed.low,
    followed.close,
    case when followed.has_previous then followed.previous_close end as previous_close,
    {%- for price in ['open', 'high', 'low', 'close'] %}
        case when followed.has_next then followed.next_{{ price }} end as next_{{ price }},
    {%- endfor %}
    periods.next_opens_at,
    periods.next_starts_at
from followed
inner join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on followed.asset_number = assets.asset_number
inner join {{ ref('nextbar', 'int_nextbar__periods') }} as periods
    on assets.calendar_number = periods.calendar_number and followed.period_number = periods.period_number
