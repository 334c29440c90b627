{%- set max_assets = 20 %}

with found as (
    select * from {{ ref('nextbar', 'int_nextbar__findings') }}
    union all
    select * from {{ ref('nextbar', 'int_nextbar__audit_requirement') }}
),

models as (
    select * from {{ ref('nextbar', 'int_nextbar__models') }}
),

-- The faults of a whole market must not push those of the predicted assets off the list.
ranked as (
    select
        found.*,
        row_number() over (
            partition by found.check_name
            order by
                found.model_number nulls last, coalesce(assets.is_spare, false), found.n_rows desc,
                {{ nextbar.by_code_point('found.message') }}
        ) as place
    from found
    left join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on found.asset = assets.asset
),

-- Many assets with one problem make a short list: the worst few, then one row for the rest.
overflow as (
    select
        check_name,
        count(*) as n_more,
        sum(n_rows) as n_rows,
        {{ nextbar.short_list('asset', 'place - ' ~ max_assets, 5) }} as assets
    from ranked
    where asset is not null and place > {{ max_assets }}
    group by check_name
),

shortened as (
    select * from ranked
    where asset is null or place <= {{ max_assets }}
    union all
    select
        {{ nextbar.finding(
            none, 'There are {n_more} more like these: {assets}. See checked_bars.',
            n_rows='n_rows', n_total='null', model_number='null',
        ) }},
        {{ max_assets + 1 }} as place
    from overflow
)

select
    shortened.check_name,
    case
        when {{ nextbar.is_check_in('fail_on') }} or shortened.check_name = 'verdict_not_earned' then 'error'
        else 'warning'
    end as severity,
    models.model,
    models.model_version,
    models.horizon,
    shortened.asset,
    shortened.calendar,
    coalesce({{ nextbar.sentence('Model {models.model} ({models.model_version}, horizon {models.horizon}): ') }}, '')
    || shortened.message as message,
    shortened.n_rows,
    shortened.n_total,
    shortened.observed,
    shortened.expected,
    shortened.z_score,
    cast(shortened.place as integer) as finding_number,
    shortened.status,
    shortened.weekday,
    shortened.first_date,
    shortened.last_date
from shortened
left join models on shortened.model_number = models.model_number
