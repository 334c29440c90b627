-- No grade rests on a spare asset, so a problem with it stops nothing. Its bars are set aside instead.
with problems as (
    select * from {{ ref('nextbar', 'int_nextbar__calendar_problems') }}
    union all
    select * from {{ ref('nextbar', 'int_nextbar__bar_problems') }}
    union all
    select * from {{ ref('nextbar', 'int_nextbar__time_problems') }}
)

select
    problems.*,
    coalesce(assets.is_spare, false) as is_spare
from problems
left join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on problems.asset_number = assets.asset_number
