create table digits (d int primary key);
insert into digits values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
create table books (id int primary key, shelf int);
insert into books select a.d * 1000 + b.d * 100 + c.d * 10 + e.d, mod(a.d * b.d + c.d * e.d, 7)
    from digits a, digits b, digits c, digits e;
create index by_shelf on books (shelf);
select shelf, count(*), max(id) from books group by shelf order by shelf;
