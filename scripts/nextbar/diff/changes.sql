-- Pairs the rows of old_predictions and new_predictions, and keeps in `changes` those that differ.
-- Rows are matched by what the input said, never by where it stood: a reordered or renamed file is no change.
-- prediction_id is not part of that, as it may be a row number, and nor is reported_hit, which is filled in later.

create view both_sides as
with stacked as (
    select false as is_new, * from old_predictions
    union all by name
    select true as is_new, * from new_predictions
)

select
    is_new, prediction_id, model, model_version, horizon, asset, calendar, as_of, stated_target_date, stated_horizon,
    made_at, direction, prob_up, confidence, predicted_return, predicted_price, base_price, lower_price, upper_price,
    interval_level, score, status, reason, base_date, target_date, base_close, entry_price, target_close, call, outcome,
    is_hit, is_covered, input_digest, source_file, source_row,
    nullif(model, 'default') as stated_model,
    nullif(model_version, 'unversioned') as stated_version,
    upper(coalesce(stated_asset, asset)) as symbol,
    if(getvariable('are_intraday'), base_at, null) as intraday_base,
    if(getvariable('are_intraday'), target_at, null) as intraday_target,
    -- An invalid row has no deadline. Its own times stand in.
    coalesce(deadline_at, (as_of + 1)::timestamp, stated_target_date::timestamp, made_at) as deadline_at,
    hash(
        model, model_version, symbol, as_of, stated_target_date, stated_horizon, made_at, direction, prob_up,
        confidence, predicted_return, predicted_price, base_price, lower_price, upper_price, interval_level, score,
        if(getvariable('are_intraday'), input_digest, null)
    ) as input_key,
    hash(
        input_key, horizon, status, is_hit, is_covered, call, base_date, target_date, intraday_base, intraday_target
    ) as result_key
from stacked;

-- For each model on each side: the columns, and the directions, that none of its rows has.
create table unread_columns as
with counts as (
    select
        is_new, model, model_version as version,
        count(stated_model) as "n model", count(stated_version) as "n model_version",
        count(stated_horizon) as "n horizon",
        count(columns([
            'made_at', 'direction', 'prob_up', 'confidence', 'predicted_return', 'predicted_price',
            'base_price', 'lower_price', 'upper_price', 'interval_level', 'score'
        ])) as "n \0",
        count_if(direction is not distinct from 'down') as "n down",
        count_if(direction is not distinct from 'neutral') as "n neutral"
    from both_sides
    where getvariable('remapped') != []
    group by is_new, model, model_version
)

select is_new, model, version as model_version, list(name[3:]) filter (where n = 0) as unread
from (unpivot counts on columns('^n ') into name name value n)
group by all;

-- Most rows are the same on both sides, and one aggregate sets them aside. Of a row that stands several times on each
-- side, only the surplus is left.
create sequence row_keys;
create table unmatched as
with uneven as (
    select result_key, sum(if(is_new, 1, -1)) as surplus, count(*) > abs(surplus) as is_on_both_sides
    from both_sides group by result_key having surplus != 0
)

select * exclude (unread), coalesce(unread, []) as unread, nextval('row_keys') as row_key
from both_sides
join uneven using (result_key)
left join unread_columns using (is_new, model, model_version)
where is_new = (surplus > 0);

delete from unmatched where row_key in (
    select row_key from unmatched
    where is_on_both_sides
    qualify row_number() over (partition by result_key order by prediction_id desc) > abs(surplus)
);

create table pairs (old_key bigint, new_key bigint);

create view unpaired as
select * from unmatched
where row_key not in (select old_key from pairs union all select new_key from pairs);

-- Among the rows with one key, the first old row goes with the first new row, and so on.
create macro paired_by(keyed) as table
with numbered as (
    select
        is_new, row_key, pair_key,
        row_number() over (
            partition by is_new, pair_key order by horizon, prediction_id, made_at, input_key, result_key
        ) as turn
    from query_table(keyed)
)

select old.row_key, new.row_key
from (from numbered where not is_new) as old join (from numbered where is_new) as new using (pair_key, turn);

-- 1. The same input, graded differently.
create view by_input as select *, input_key as pair_key from unpaired;
insert into pairs from paired_by('by_input');

-- 2. The same cells, read differently.
create view by_digest as
select *, hash(model, model_version, input_digest) as pair_key from unpaired where input_digest is not null;
insert into pairs from paired_by('by_digest');

-- 3. The same row of a file, which says the same once the reading is allowed for.
insert into pairs
select old.row_key, new.row_key
from (from unpaired where not is_new) as old
join (from unpaired where is_new) as new on old.source_file = new.source_file and old.source_row = new.source_row
where edits(old, new) = ''
qualify count(*) over (partition by old.row_key) = 1 and count(*) over (partition by new.row_key) = 1;

-- 4. The same model, asset and bar, with other values.
create view by_slot as
select
    *,
    hash(
        model, model_version, symbol, as_of, stated_target_date, stated_horizon, intraday_base,
        case when as_of is null and stated_target_date is null then base_date end
    ) as pair_key
from unpaired;
insert into pairs from paired_by('by_slot');

-- 5. Where other columns are read now: the same asset and date, whatever it was taken for, with the same forecast
-- or else the same model.
create view by_date as
select *, hash(symbol, coalesce(least(as_of, stated_target_date), made_at::date)) as date_key
from unpaired where getvariable('remapped') || getvariable('restated') != [];
create view by_forecast as
select *, hash(date_key, direction, prob_up, predicted_price, if('model' in getvariable('remapped'), null, model)) as pair_key
from by_date;
create view by_model as select *, hash(date_key, model, model_version) as pair_key from by_date;
insert into pairs from paired_by('by_forecast');
insert into pairs from paired_by('by_model');

-- 6. An id that names one row on each side, moved to another model, asset or day.
create view by_id as
select *, prediction_id as pair_key from unpaired
where prediction_id in (
    select prediction_id from both_sides
    where prediction_id in (select prediction_id from unpaired)
    group by prediction_id
    having count(*) = 2 and count(*) filter (where is_new) = 1
);
insert into pairs from paired_by('by_id');

create macro grade(status, is_hit) as case when status = 'graded' then if(is_hit, 'hit', 'miss') else status end;

create table changes as
with lined_up as (
    select old_key, new_key from pairs
    union all
    select if(is_new, null, row_key), if(is_new, row_key, null) from unpaired
),

compared as (
    select
        coalesce(new.model, old.model) as model,
        coalesce(new.model_version, old.model_version) as model_version,
        coalesce(new.horizon, old.horizon) as horizon,
        coalesce(new.asset, old.asset) as asset,
        coalesce(new.base_date, old.base_date, new.as_of, old.as_of) as base_date,
        coalesce(new.prediction_id, old.prediction_id) as prediction_id,
        grade(old.status, old.is_hit) as old_grade,
        grade(new.status, new.is_hit) as new_grade,
        least(old.deadline_at, new.deadline_at) < getvariable('old_graded_at') as was_past,
        least(old.deadline_at, new.deadline_at) < getvariable('new_graded_at') as is_past,
        -- A deadline between the two outputs leaves only made_at to show that a change came in time. It shows nothing
        -- if it is before the old output, which did not have this row.
        new.made_at >= getvariable('old_graded_at') as is_dated_since,
        new.made_at,
        new.deadline_at,
        if(old.input_key != new.input_key, edits(old, new), '') as edits,
        concat_ws(
            '; ',
            moved('calendar', old.calendar, new.calendar),
            moved('horizon', old.horizon, new.horizon),
            coalesce(moved('base', old.intraday_base, new.intraday_base), moved('base', old.base_date, new.base_date)),
            coalesce(
                moved('target', old.intraday_target, new.intraday_target),
                moved('target', old.target_date, new.target_date)
            ),
            moved_number('base close', old.base_close, new.base_close),
            case when old.entry_price != old.base_close or new.entry_price != new.base_close then
                moved_number('entry price', coalesce(old.entry_price, old.base_close), new.entry_price)
            end,
            moved_number('target close', old.target_close, new.target_close),
            moved('call', old.call, new.call),
            moved('outcome', old.outcome, new.outcome),
            moved('covered', old.is_covered, new.is_covered),
            case
                when new.status not in ('graded', old.status) then new.reason
                when new.status != old.status then 'before, ' || old.reason
            end
        ) as causes,
        old_grade != new_grade or old.is_covered is distinct from new.is_covered or (
            new.status = 'graded'
            and (old.call, old.horizon, old.base_date, old.target_date, old.intraday_base, old.intraday_target)
            is distinct from
            (new.call, new.horizon, new.base_date, new.target_date, new.intraday_base, new.intraday_target)
        ) as is_regraded,
        case
            when old_key is null then if(was_past or (is_past and not is_dated_since), 'added afterwards', 'new')
            when new_key is null then if(was_past or is_past, 'removed', 'withdrawn')
            when edits != '' then if(was_past or (is_past and is_dated_since is not true), 'edited', 'revised')
            when old.status = 'pending' and is_regraded and getvariable('new_graded_at') > getvariable('old_graded_at')
                then 'settled'
            when is_regraded then 'regraded'
        end as change
    from lined_up
    left join unmatched as old on lined_up.old_key = old.row_key
    left join unmatched as new on lined_up.new_key = new.row_key
)

select
    change, model, model_version, horizon, asset, base_date, prediction_id, old_grade, new_grade,
    case
        when change in ('edited', 'revised') then edits
        when change in ('regraded', 'settled') then coalesce(nullif(causes, ''), 'same input and prices: a rule or setting changed')
        when change = 'added afterwards' and was_past then 'its deadline had passed: ' || deadline_at
        when change = 'added afterwards' then 'made_at is ' || made_at || ', but the old output did not have it'
        when change = 'removed' then 'not in the new input'
    end as why
from compared
where change is not null;
