<?php
// `php calls.php TRACE`, in a project's folder: prints where the calls in an Xdebug trace of its tests arrived.
require 'PHPUnit/Autoload.php';
require __DIR__ . '/bootstrap.php';

/** The place of a function's name, if it lies in the project. */
function placeOf(ReflectionFunctionAbstract $function): ?array
{
    $file = (string) $function->getFileName();
    if (!str_starts_with($file, getcwd() . '/')) {
        return null;
    }
    return ['path' => substr($file, strlen(getcwd()) + 1), 'line' => $function->getStartLine()];
}

function overriddenBy(ReflectionMethod $method): array
{
    $types = array_merge(class_parents($method->class), class_implements($method->class), class_uses($method->class));
    $having = array_filter($types, fn (string $type) => method_exists($type, $method->name));
    $places = array_map(fn (string $type) => placeOf(new ReflectionMethod($type, $method->name)), $having);
    return array_values(array_filter($places, fn (?array $place) => $place && $place != placeOf($method)));
}

/** Null for a closure, and for a class that the tests make up as they run. */
function reflect(string $name): ?ReflectionFunctionAbstract
{
    try {
        return preg_match('/->|::/', $name) ? new ReflectionMethod(str_replace('->', '::', $name)) : new ReflectionFunction($name);
    } catch (Throwable) {
        return null;
    }
}

$calls = [];
$trace = fopen($argv[1], 'r');
while (($row = fgets($trace)) !== false) {
    $columns = explode("\t", rtrim($row), 11);
    if (count($columns) >= 10 && str_starts_with($columns[8], getcwd() . '/')) {
        $calls[$columns[5]][substr($columns[8], strlen(getcwd()) + 1) . ':' . $columns[9]] = true;
    }
}

$rows = [];
foreach ($calls as $name => $sites) {
    $function = reflect($name);
    if ($function) {
        $overrides = $function instanceof ReflectionMethod ? overriddenBy($function) : [];
        $row = ['name' => $function->getShortName(), 'place' => placeOf($function), 'overrides' => $overrides];
        $rows[] = $row + ['isMethod' => $function instanceof ReflectionMethod, 'sites' => array_keys($sites)];
    }
}
echo json_encode($rows);
