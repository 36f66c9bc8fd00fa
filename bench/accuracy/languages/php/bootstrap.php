<?php
// PHPUnit's bootstrap: loads a project's classes as its composer.json says, in the place of Composer's autoloader.
$manifest = json_decode(file_get_contents('composer.json'), true);
foreach (['autoload', 'autoload-dev'] as $section) {
    foreach ($manifest[$section]['psr-4'] ?? [] as $prefix => $folder) {
        spl_autoload_register(function (string $class) use ($prefix, $folder): void {
            $file = $folder . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
            if (str_starts_with($class, $prefix) && is_file($file)) {
                require $file;
            }
        }, true, true);
    }
}
