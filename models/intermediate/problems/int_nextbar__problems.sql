{%- set families = ['column', 'value', 'reading', 'question', 'invalid'] %}

-- Every reason to stop, so that one run shows them all.
with problems as (
    {%- for family in families %}
        select * from {{ ref('nextbar', 'int_nextbar__' ~ family ~ '_problems') }}
        union all
    {%- endfor %}
    select
        topic,
        message
    from {{ ref('nextbar', 'int_nextbar__price_problems') }}
    where not is_spare
    {%- if target.type == 'duckdb' %}
        union all
        select
            'file' as topic,
            problem as message
        from {{ ref('nextbar', 'stg_nextbar__layouts') }}
        where problem is not null
        union all
        select
            'file' as topic,
            message
        from ({{ nextbar.changed_files() }}) as changed
    {%- endif %}
),

-- These make rows invalid, so a count of invalid rows beside them would only repeat them.
causes as (
    select count(*) as n_causes
    from problems
    where topic in ('file', 'input', 'columns', 'style', 'bare dates', 'unreadable', 'percent', 'calendar')
)

select distinct
    problems.topic,
    coalesce(problems.message, 'A problem of the kind "' || problems.topic || '" was found.') as message
from problems
cross join causes
where problems.topic <> 'invalid' or causes.n_causes = 0
