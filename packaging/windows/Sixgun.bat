@echo off
setlocal
set "python=%~dp0python\python.exe"
if not exist "%python%" goto packed

rem -I keeps out the settings and packages of any other Python on this computer.
if "%~1"=="" goto table
"%python%" -I -m sixgun %*
exit /b

:table
title Sixgun
echo Opening the table in your browser. To stop Sixgun, close this window.
"%python%" -I -m sixgun serve
if errorlevel 1 pause
exit /b

:packed
echo Unpack the zip first: right-click it, and choose Extract All.
echo Then double-click Sixgun in the new folder.
pause
exit /b 1
