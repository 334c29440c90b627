{{ config(materialized='view') }}

-- The spare assets that have a problem. None of their bars is real.
select distinct asset_number from {{ ref('nextbar', 'int_nextbar__price_problems') }}
where is_spare
