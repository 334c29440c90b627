{%- set counts = ['tp', 'fp', 'fn', 'tn', 'n_calls', 'n_returns'] -%}
{%- set columns = (counts + ['chance', 'call_return']) | join(', ') -%}
{%- set sums %}
    {%- for count in counts %}cast(sum({{ count }}) as integer) as {{ count }}, {% endfor -%}
    sum(chance) as chance, sum(call_return) as call_return
{%- endset -%}

-- A large join that starts during this model's sort finds DuckDB's memory reserved and copies its rows aside, which
-- doubles the build's peak. So those go first.
-- depends_on: {{ ref('nextbar', 'grader_sensitivity') }}
-- depends_on: {{ ref('nextbar', 'head_to_head') }}
-- depends_on: {{ ref('nextbar', 'int_nextbar__audit_clusters') }}

-- The clusters of every scorecard row. Those with the same counts share a row here, which keeps this small.
with calls as (
    select
        cast(model_number as integer) as model_number,
        asset_number,
        weekday,
        local_hour,
        base_day_number,
        target_day_number,
        cluster_number,
        one_calendar_cluster,
        is_cluster_a_bar,
        call_return,
        -- A flat outcome is null here, so that it has a return and no part in the chance test.
        cast(case when is_call then call_sign end as smallint) as called,
        cast(case when is_call then 2 * label - 1 end as smallint) as happened
    from {{ ref('nextbar', 'int_nextbar__calls') }}
    where status != 'no_call'
),

-- The chance test's row value: the call less the mean call up to here, times the outcome less the mean outcome from
-- here on. One looks back and the other ahead, so that neither mean carries the other's information.
scored as (
    select
        model_number,
        asset_number,
        weekday,
        local_hour,
        cluster_number,
        one_calendar_cluster,
        is_cluster_a_bar,
        {{ nextbar.confusion_flags('called != 0', 'called = 1', 'happened = 1') }},
        call_return,
        case when called is null then 0 else 1 end as n_calls,
        case when call_return is null then 0 else 1 end as n_returns,
        (called - {{ nextbar.as_double('avg(called) over up_to_here') }})
        * (happened - {{ nextbar.as_double('avg(happened) over from_here_on') }}) as chance
    from calls
    window
        up_to_here as (
            partition by model_number, asset_number order by base_day_number, target_day_number
            rows between unbounded preceding and current row
        ),
        from_here_on as (
            partition by model_number, asset_number order by base_day_number, target_day_number
            rows between current row and unbounded following
        )
),

across_assets as (
    select model_number, weekday, local_hour, cluster_number, {{ sums }}
    from scored
    group by model_number, weekday, local_hour, cluster_number
),

clusters as (
    select 'model' as grain, model_number, 0 as group_number, {{ sums }}
    from across_assets
    group by model_number, cluster_number

    union all

    select 'weekday' as grain, model_number, weekday as group_number, {{ sums }}
    from across_assets
    group by model_number, weekday, cluster_number

    union all

    select 'hour' as grain, model_number, local_hour as group_number, {{ sums }}
    from across_assets
    where local_hour is not null
    group by model_number, local_hour, cluster_number

    union all

    select 'asset' as grain, model_number, asset_number as group_number, {{ sums }}
    from scored
    where not is_cluster_a_bar
    group by model_number, asset_number, one_calendar_cluster

    union all

    -- An asset has one call a bar, so each of these rows is a cluster already.
    select 'asset' as grain, model_number, asset_number as group_number, {{ columns }}
    from scored
    where is_cluster_a_bar
)

select
    grain,
    model_number,
    group_number,
    {%- for count in counts %}
        cast({{ count }} as bigint) as {{ count }},
    {%- endfor %}
    count(*) as n_clusters,
    sum(chance) as chance_sum,
    sum(chance * chance) as chance_squared_sum,
    sum(call_return) as return_sum,
    sum(call_return * call_return) as return_squared_sum
from clusters
group by grain, model_number, group_number, {{ counts | join(', ') }}
